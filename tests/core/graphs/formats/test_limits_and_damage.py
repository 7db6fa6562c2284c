import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recursion_core.errors import Cancelled, InputError
from recursion_core.graphs.formats import LineError, read_path, read_text, reading
from recursion_core.graphs.formats.packages import Packages
from recursion_core.graphs.formats.writers import ENDINGS, write_graph
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress

SAMPLES = {
    "rules": 'a: b, "c d" # e\nb -> c <- d; e -- f\ng: \\\n h\n# "a" is shown as "A"\n',
    "make": "S := a.c $(shell x)\nifeq ($(S),)\nelse\n$(S:.c=.o): %.o: %.c | $(addprefix p,$S)\n"
    "\tcc\nendif\ndefine D\nx\nendef\n.PHONY: a\na: X = 1\n",
    "pairs": 'a b\nb "c d"\n',
    "dot": 'digraph G {\n node [shape=record]\n a:p -> {b "c"+"d"} [dir=none]\n'
    ' subgraph s { e [label=<<b>&amp;</b>>] }\n // n1 is named "x"\n n1 [label="&#65;"] }\n',
    "mermaid": '```mermaid\ngraph TD\nsubgraph s\nA["x#65;"] & B -- y --> C((z)):::k\nend\n'
    "C e@<-.->|w| D@{ label: 'v' }\n```\n",
    "json": '{"nodes": [{"id": "a", "needs": {"b": ["c", {"name": "d"}]}}, 1],\n'
    '"edges": [["a", "b"], {"from": "b", "to": "\\u0063"}]}',
    "csv": 'sep=;\nPlan\nCourse;Needs;Size\na;"b, c";1\nb;;2\nTotal;;3\n',
    "tsv": "a\tb\nb\tc\td\n",
    "lock": '[[package]]\nname = "a"\nversion = "1"\ndependencies = ["b 1", { name = "a" }]\n'
    '[[package]]\nname = "b"\n[package.dev-dependencies]\nx = ["a"]\n',
    "tree": "a v1.0\n├─┬ b@1\n│ └── c [required: 1, installed: 2]\n\\- g:d:jar:1:test\n",
    "go": "a b@v1\nb@v1 c@v2\na go@1.21\n",
    "json, npm ls": '{"name": "a", "dependencies": {"b": {"version": "1", "dependencies": {}}}}',
    "json, npm lock": '{"lockfileVersion": 3, "packages": {"": {"workspaces": ["c"],\n'
    '"dependencies": {"b": "1"}}, "node_modules/b": {"link": true, "resolved": "c"}, "c": {}}}',
    "json, old npm lock": '{"lockfileVersion": 1, "dependencies": {"b": {"requires": {"b": "1"}}}}',
    "csv, worded": 'Task,Needs 1,Needs 2,Blocks\na,"Needs: b (x), and (c or a/b).",c,\nb,,,a\n',
}
JUNK = [*'"\\{}[]()<>:;,=$%#|&@-.\n\t \0é', "->", "null", "$(", "/*", "\\ud800", "end", "[]", "{}"]


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 3, 10, 1000]))
        text = text[:start] + draw(st.sampled_from(["", text[start:end] * 2, *JUNK])) + text[end:]
    return text


def check_outcome(read, lines):
    try:
        graph = read().graph
    except InputError as error:
        assert str(error).endswith(".")
        assert "\n" not in str(error)
        assert not isinstance(error, LineError) or 1 <= error.line <= lines
    else:
        assert all(needed in graph.needs for _, needed in graph.edges())
        assert write_graph(graph, "rules").encode() or not graph.needs


@pytest.mark.parametrize("format", SAMPLES)
def test_the_samples_are_whole(format):
    assert read_text(SAMPLES[format]).format == format.partition(",")[0]


@pytest.mark.parametrize("format", SAMPLES)
@given(data=st.data(), told=st.booleans())
def test_damaged_text_gives_a_graph_or_a_clear_error(format, data, told):
    text = data.draw(damaged(SAMPLES[format]))
    format = format.partition(",")[0]
    check_outcome(lambda: read_text(text, format=format if told else None), text.count("\n") + 1)


@settings(max_examples=50)
@given(st.binary() | damaged("from . import a\ndef f():\n  import b.c\n").map(str.encode))
def test_any_bytes_give_a_graph_or_a_clear_error(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("bytes")
    for name in ("a.py", "graph"):
        (folder / name).write_bytes(data)
    check_outcome(lambda: read_path(folder / "graph"), len(data) + 1)
    assert read_path(folder).graph.nodes == ["a"]


DEEP = 100_000
DOUBLING = "".join(f"V{n + 1} := $(V{n}) $(V{n})\n" for n in range(60))
WIDE = " ".join(f"n{n}" for n in range(1001))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("digraph " + "{" * DEEP, "braces are nested"),
        ("[" * DEEP, "brackets are nested"),
        ("graph TD\n" + "subgraph s\n" * DEEP, "subgraphs are nested"),
        ("a: " + "$(" * DEEP + ")" * DEEP, "variables are nested"),
        ("".join(f"V{n} = $(V{n + 1})\n" for n in range(200)) + "a: $(V0)", "variables are nested"),
        ("X = 1\n" + "ifdef X\n" * DEEP, "conditionals are nested"),
        ("V0 = x\n" + DOUBLING, "30,000,000 characters"),
        (f"{WIDE}: {WIDE}", "1,000,000 edges"),
        (f"digraph {{ {{{WIDE}}} -> {{{WIDE}}} }}", "1,000,000 edges"),
        ("a: " + "b" * 4001, "4,000 characters"),
        ("name,needs\n" + "a," * 1001, "1,000 columns"),
        (" " * 20_000_001, "20 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_passing_a_limit_is_refused(text, limit):
    with pytest.raises(InputError, match=limit):
        read_text(text)


def chain(length):
    return Graph.of([], [(f"n{n}", f"n{n + 1}") for n in range(length - 1)])


@pytest.mark.parametrize("format", ENDINGS)
def test_every_reader_keeps_to_the_node_limit(format, monkeypatch):
    monkeypatch.setattr(reading, "MAX_NODES", 10)
    assert read_text(write_graph(chain(10), format)).graph == chain(10)
    with pytest.raises(InputError, match="limit of 10 nodes"):
        read_text(write_graph(chain(11), format))


@pytest.mark.parametrize(
    ("start", "line", "end"),
    [
        ("a v1.0\n", "├── n{} v1.0\n", ""),
        ("", "a n{}@v1\n", ""),
        ('[[package]]\nname = "a"\n', '[[package]]\nname = "n{}"\n', ""),
        ('{"lockfileVersion": 3, "packages": {', '"node_modules/n{}": {{}},', "}}"),
    ],
)
def test_the_package_readers_keep_to_the_node_limit(start, line, end, monkeypatch):
    monkeypatch.setattr(reading, "MAX_NODES", 10)
    assert len(read_text(start + "".join(map(line.format, range(9))) + end).graph.needs) == 10
    with pytest.raises(InputError, match="limit of 10 nodes"):
        read_text(start + "".join(map(line.format, range(10))) + end)
    monkeypatch.delattr(Packages, "add")  # Further past it, nothing is read.
    with pytest.raises(InputError, match="limit of 10 nodes"):
        read_text(start + "".join(map(line.format, range(12))) + end)


@pytest.mark.parametrize(
    ("start", "line", "end"),
    [
        ("", "n{}: n{}", ""),
        ("", "n{} -> n{}", ""),
        ("", "n{} n{}", ""),
        ("X = 1\n", "n{}: n{}", ""),
        ("digraph {\n", '  "n{}" -> n{};', "}"),
        ("graph TD\n", "  n{} --> n{}", ""),
        ("{\n", '  "n{}": ["n{}"],', "}"),
    ],
)
def test_a_plain_graph_past_the_limit_is_refused_unread(start, line, end, monkeypatch):
    def text(nodes):
        return start + "".join(line.format(n, n + 1) + "\n" for n in range(nodes - 1)) + end

    monkeypatch.setattr(reading, "MAX_NODES", 2000)
    assert len(read_text(text(2000)).graph.needs) == 2000
    monkeypatch.delattr(reading.Builder, "mention")
    with pytest.raises(LineError, match="limit of 2,000 nodes"):
        read_text(text(2001))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_plain_table_past_the_limit_is_refused_unread(delimiter, monkeypatch):
    def text(nodes):
        rows = ["My,plan", "name,needs", *(f"n{n},n{n + 1}" for n in range(nodes - 1))]
        return "\n".join([*rows, "n0,None", "Total,7"]).replace(",", delimiter)

    monkeypatch.setattr(reading, "MAX_NODES", 2000)
    assert len(read_text(text(2000)).graph.needs) == 2000
    with pytest.raises(LineError, match="limit of 2,000 nodes"):
        read_text(text(2001))
    monkeypatch.delattr(reading.Builder, "mention")
    with pytest.raises(LineError, match="limit of 2,000 nodes"):
        read_text(text(2100))


@pytest.mark.parametrize(
    "text",
    [
        "digraph {{ a /*\n{}*/ }}".format("".join(f"n{n} -> m{n}\n" for n in range(20))),
        "a:\n\tcc\n" + "".join(f"\tn{n}: m{n}\n" for n in range(20)),
    ],
)
def test_what_only_looks_like_nodes_does_not_count(text, monkeypatch):
    monkeypatch.setattr(reading, "MAX_NODES", 10)
    assert read_text(text).graph.nodes == ["a"]


def test_a_chain_of_100_000_nodes():
    graph = chain(100_000)
    assert read_text(" -> ".join(graph.nodes)).graph == graph


def test_warnings_past_the_limit_are_counted():
    warnings = read_text("a -- b\n" * 150).warnings
    assert str(warnings[-1]) == "Line 101: 50 more warnings not shown, the first of them here."


@pytest.mark.parametrize("format", ENDINGS)
def test_reading_can_be_cancelled(format):
    progress = Progress()
    progress.cancelled.set()
    with pytest.raises(Cancelled):
        read_text(write_graph(chain(1000), format), progress=progress)
