"""Each format is told from its content alone, and gives the edges that its own tool would."""

import re

import pytest

from recursion_core.errors import InputError
from recursion_core.graphs.formats import LineError, read_path, read_text

# An edge is written `needer>needed`, with a bar between edges.
READINGS = {
    "rules": {
        "a: b c # d\n\n  b:c": "a>b|a>c|b>c",
        "a b: c \\\n  d": "a>c|a>d|b>c|b>d",
        "a -> b → c; d <- c\ne=>a": "a>b|b>c|c>d|e>a",
        "a→b b→a a→c c→b": "a>b|a>c|b>a|c>b",
        "a -> b, b -> c": "a>b|b>c",
        "a <-> b": "a>b|b>a",
        "x: object code, y\nobject code: z w": "x>object code|x>y|object code>z w",
        '"a, b": “c d” C#  # e, f': "a, b>c d|a, b>C#",
        "std::io: :core\na:b -> c": "std::io>:core|a:b>c",
        "a.o: C:\\src\\a.c my\\ file.h": "a.o>C:\\src\\a.c|a.o>my file.h",
        "a: b\n\tb: c": "a>b|b>c",
        "应用：界面，核心": "应用>界面|应用>核心",
        "graph: needs\nfrom: to, x": "graph>needs|from>to|from>x",
        "": "",
    },
    "pairs": {"a b\n# no\nb\tc  c d\ne e": "b>a|c>b|d>c", "std::a std::b": "std::b>std::a"},
    "make": {
        "a: b\n\techo x: y, z\n": "a>b",
        "X = b\nY := $(X)\nX = c\na: $(X) ${Y} | d ; echo e": "a>c|a>b|a>d",
        "S = a.c\nS += b.c\nS ?= z.c\nx: $(S:.c=.o) $(patsubst %.c,o/%,a.c)": "x>a.o|x>b.o|x>o/a",
        ".PHONY: all\nall:: ./a\nall: CC = x": "all>a",
        "O = a.o b.o\n$(O): %.o: %.c h": "a.o>a.c|a.o>h|b.o>b.c|b.o>h",
        "X = 1\nifeq ($(X),2)\na: b\nelse ifdef X\na: c\nelse\na: d\nendif": "a>c",
        "define T\nx: y\nendef\na: C:/b.h": "a>C:/b.h",
        "X = b\ndefine X +=\nc\nendef\ndefine X ?=\nd\nendef\na: $(X)": "a>b|a>c",
        "Y = b\ndefine X :=\n$(Y)\nendef\nY = c\na: $(X)": "a>b",
        "override X = b\nX = c\nundefine X\na: $(X)": "a>b",
        "a: lib.a(x.o y.o) z\n\tar": "a>lib.a(x.o)|a>lib.a(y.o)|a>z",
    },
    "dot": {
        "/* c */ strict DiGraph G { a -> {b c} -> d }": "a>b|a>c|b>d|c>d",
        '# 1\ndigraph { "a" + "b":p:n -> <<b>x</b>> [w=1; x=2][y=3] }': "ab><b>x</b>",
        "digraph { subgraph s {a} subgraph s {b} -> -1.5; k = v; node [a=b] }": "a>-1.5|b>-1.5",
        "digraph { subgraph p { subgraph s {a} } { subgraph s {b} } x -> subgraph s {c} }": "x>c",
        "digraph { subgraph p { subgraph s {a} } subgraph p { subgraph s {} -> x } }": "a>x",
        'digraph { a, b -> "c\\"\\\nd" // e -> f\n }': 'a>c"d|b>c"d',
    },
    "mermaid": {
        "graph TD;A-->B-.->C==>D;": "A>B|B>C|C>D",
        "graph TD\nA[a --> b] --> B(one\ntwo) -->|x\ny| C": "A>B|B>C",
        "graph TD\nsubgraph s [S]\na\nsubgraph The rest\nb\nend\nend\ns --> c": "a>c|b>c",
        "graph TD\nsubgraph s\na\nend\nsubgraph t\na --> b\nend\nc --> t": "a>b|c>b",
        "graph TD\nsubgraph s\na\nb\nend\nsubgraph e\nend\na --> s\nb --> e": "a>b|b>e",
        "flowchart LR\nA & B --> C & D": "A>C|A>D|B>C|B>D",
        'graph TD\nA([a;b]) -- yes --> B{"x]"} -. no .-> C:::k -->|a| D': "A>B|B>C|C>D",
        "graph TD\nA@{ shape: rect } e1@--> B\ne1@{ animate: true }\nB --x C %% D": "A>B|B>C",
        "%%{init: {}}%%\ngraph\nsubgraph s [T]\na-b-->end-c\nend\nstyle a fill:#f9f": "a-b>end-c",
        "Text\n```mermaid\npie\n```\n~~~mermaid\ngraph TD\nA ~~~ B\nA--->C\n~~~\nA --> D": "A>C",
    },
    "json": {
        '{"a": ["b", 1.10], "b": null, "a": "c",} // end': "a>b|a>1.10|a>c",
        '{"a": {"b": {"c": "^1"}}, "d": {"needs": ["a"], "size": 1}}': "a>b|b>c|d>a",
        '[["a", "b"], {"to": "c", "from": "b"}]': "a>b|b>c",
        '[{"name": "a", "dependsOn": ["b"]}]': "a>b",
        '{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}': "1>2",
        '{"name": "app", "version": "1", "dependencies": {"b": "^1"}}': "app>b",
        '```json\n{"nodes": ["a"], "edges": ["b"]}\n```': "nodes>a|edges>b",
    },
    "csv": {
        "a,b\nb,c": "a>b|b>c",
        'target,source,weight\nb,"a, x",1': "a, x>b",
        'Plan\n\nTitle,Code,Prerequisites\nX,A,none\nY,B,A\nZ,C,"A; B"': "B>A|C>A|C>B",
        "name,needs\na,b,c\nd,a and e\ne,": "a>b|a>c|d>a|d>e",
        "Vak;Voorkennis\nA;\nB;A\nC;A, B": "B>A|C>A|C>B",
        "before,after\na,b": "b>a",
    },
    "tsv": {
        "from\tto\na\tb": "a>b",
        "object code\tsource\nsource\theaders": "object code>source|source>headers",
    },
}


@pytest.mark.parametrize(
    ("format", "text", "edges"),
    [(format, *case) for format, cases in READINGS.items() for case in cases.items()],
)
def test_edges(format, text, edges):
    reading = read_text(text)
    assert (reading.format, "|".join(map(">".join, reading.graph.edges()))) == (format, edges)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: b \\\n c\nthis is wrong", 3, "neither a rule"),
        ("a: b\n: c", 2, "missing before the colon"),
        ("a -> b\nb ->", 2, "missing after"),
        ("a: b: c", 1, "second colon"),
        ('a: b\nb: "c', 2, "never closed"),
        ("a b\nc d e", 2, "3 names"),
        ("X = $(X)\n\na: $(X)", 3, "defined by itself"),
        ("X = 1\nifdef X\na: b", 2, "no endif"),
        ("X = 1\na: $(X", 2, "never closed"),
        ("digraph {\n a -> ;\n}", 2, "“;” does not belong"),
        ("digraph {\n a -> b;\n c\n d -> ] }", 4, "does not belong"),
        ("digraph {\n a -> b\n", 1, "never closed"),
        ("digraph {\n a.c -> b }", 2, "outside double quotes"),
        ("graph {\n a -> b }", 2, "needs a digraph"),
        ("# T\n```mermaid\ngraph TD\nA -> B\n```", 4, "expects a link"),
        ("graph TD\nA[x --> B[y]", 2, "never closed"),
        ("sequenceDiagram\nA->>B: hi", 1, "only flowcharts"),
        ('{"a": ["b"]\n "c": []}', 2, "comma"),
        ('{"a": [],\n "c": [true]}', 2, "not a name"),
        ("name,needs\na,b\n,c", 3, "no name"),
    ],
)
def test_errors_carry_their_line(text, line, cause):
    with pytest.raises(LineError, match=f"^Line {line}: .*{cause}") as caught:
        read_text(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "line", "cause", "edges"),
    [
        ("a -> b\nb -- c", 2, "no direction", 1),
        ("graph {\n a -- b\n}", 2, "no direction", 0),
        ("graph TD\nA --> B\nB --- C", 3, "no direction", 1),
        ("graph TD\nA o--o B", 2, "no direction", 0),
        ("a,b,c\nb,c,d", 1, "only its first two columns", 2),
        ('{"directed": false, "edges": [["a", "b"]]}', 1, "no direction", 0),
        ("digraph { a -> b [dir=back] }", 1, "only how a link is drawn", 1),
        ("digraph { a }\ndigraph { b -> c }", 2, "only the first", 0),
        ("X := $(wildcard *.c)\nY = $(shell y)\na: b o/$(X:.c=.o)", 3, "wildcard.*need make", 1),
        ("a: b\n%.o: %.c\n\tcc", 2, "pattern rule", 1),
        ("a: b\ninclude c.mk", 2, "not followed", 1),
        ("a: b $(X)", 1, "not set", 1),
        ("core:\napp: croe", 2, "“croe” is never declared.*“core”", 1),
        ('{"parser": [],\n"app": ["Parser"]}', 2, "slip for “parser”", 1),
        ("name,needs\nCS 101,\nCS 102,CS101", 3, "slip for “CS 101”", 1),
        ("name,needs\napp,b\nAPP,c", 3, "two different nodes", 2),
        ("x -> object code -> y", 1, "double quotes", 2),
        ("web server -> db", 1, "“web server” was read as 2 names", 2),
        ("a: b\n- c -> d", 2, "“-” was read as a name", 3),
        ("1. a -> b", 1, "“1.” was read as a name", 2),
        ("a: [b, c]", 1, "was read as a name", 2),
        ("a: b and c", 1, "“and” was read as a name", 3),
        ("a: b // c", 1, "“//” was read as a name", 3),
        ("app depends on ui", 1, "read as 2 pairs", 2),
        ("name,needs\na,\nb,\nc,a or b", 4, "cannot offer a choice", 2),
        ("app: ui, core\nui: core db", 2, "“core db” was read as one name", 3),
        ("a: b\n.x.y:\n\tcc\n.SUFFIXES: .x .y", 2, "suffix rule", 1),
        (".java.class:\n\tjavac", 1, "read as a file", 0),
        ("X = b\nundefine X\na: c $(X)", 3, "not set", 1),
        ("graph TD\na --> s\nsubgraph s\nb\nc\nend", 2, "subgraph “s”", 2),
        ("ui:\napp: iu", 2, "slip for “ui”", 1),
        ("core:\napp: cpre", 2, "slip for “core”", 1),
    ],
)
def test_warnings_carry_their_line(text, line, cause, edges):
    reading = read_text(text)
    [warning] = reading.warnings
    assert warning.line == line
    assert re.search(cause, str(warning))
    assert len(list(reading.graph.edges())) == edges


@pytest.mark.parametrize(
    "text",
    [
        *("main.o:\nx: main.c", "task1:\nx: task2", "part_a:\nx: part_b", "ui:\nx: io"),
        *("test: tests", "post:\nx: host port", "skirt:\nx: shirt"),
        *('C++: f(x) a[0] "and"', "research and design: a, b"),
    ],
)
def test_deliberate_names_bring_no_warning(text):
    assert read_text(text).warnings == ()


@pytest.mark.parametrize("start", ["", "graph = "])
def test_a_dictionary_pasted_from_python(start):
    text = start + """{'app': ['ui', "it's"],\n 'ui': [],  }"""
    assert read_text(text).graph.needs == {"app": ("ui", "it's"), "ui": (), "it's": ()}


def test_a_prerequisite_from_elsewhere_may_be_joined_by_and():
    graph = read_text("Course,Prerequisites\nCS 1,\nCS 2,CS 1 and MA 1").graph
    assert graph.needs["CS 2"] == ("CS 1", "MA 1")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("ядро", "cp1251"), ("核心", "gbk"), ("moduły", "cp1250"), ("créée", "cp1252")],
)
def test_a_guessed_encoding_is_said_with_the_line_to_check(tmp_path, name, encoding):
    path = tmp_path / "g.txt"
    path.write_bytes(f"a: b\r\nb: {name}\r\n".encode(encoding))
    reading = read_path(path)
    assert "Windows-1252" in reading.note
    assert [warning.line for warning in reading.warnings] == [2]
    path.write_text(f"b: {name}", "utf-8")
    assert "Windows-1252" not in read_path(path).note


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ('digraph { a [label="<b>50%</b>\\n\\N &amp;"] }', "<b>50%</b> a &"),
        ("digraph { a [label=<<b>x</b>y<br/>&lt;>] }", "xy <"),
        ('digraph { node [shape=record]; a [label="<p> x|{y|z}"] }', "x y z"),
        ('digraph { { node [label="x"] a } b }', "x"),
        ('graph TD\na["<b>x</b><br>#quot;"]', '<b>x</b> "'),
    ],
)
def test_labels(text, label):
    assert read_text(text).graph.labels == {"a": label}


def test_the_reading_explains_itself():
    reading = read_text("ui app")
    assert list(reading.graph.edges()) == [("app", "ui")]
    assert "b needs a" in reading.note
    assert "commas separate" in read_text("a: b, c").note


def test_columns_can_be_chosen():
    text = "Part,Made of,Sold with\na,b,c\n"
    reading = read_text(text, columns=("part", "Sold with"))
    assert list(reading.graph.edges()) == [("a", "c")]
    assert reading.headings == ("Part", "Made of", "Sold with")
    assert reading.columns == ("Part", "Sold with")
    with pytest.raises(InputError, match="both of the two columns"):
        read_text(text, columns=("1", "Part"))


def test_content_outweighs_the_ending_and_the_ending_settles_the_rest():
    assert read_text("digraph { a -> b }", name="g.txt").format == "dot"
    assert read_text("a: b\n", name="g.json").format == "rules"
    assert read_text("a\tb\n", name="g.tsv").graph.needs["a"] == ("b",)
    assert read_text("a\tb\n", name="g.txt").graph.needs["b"] == ("a",)
    with pytest.raises(LineError, match=r"^g\.dot, line 1"):
        read_text("digrph { a -> b }", name="g.dot")


def test_nothing_in_a_makefile_is_run(tmp_path):
    mark = tmp_path / "ran"
    reading = read_text(f"X != touch {mark}\na: $(X) $(shell touch {mark})\n\ttouch {mark}\n")
    assert len(reading.warnings) == 2
    assert not mark.exists()
