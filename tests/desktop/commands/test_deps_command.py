import io

import pytest

BUILD = "exe: res obj\nres: bmp\nobj: src\nsrc: hdr\n"


@pytest.fixture
def deps(command, tmp_path):
    def run(text, *words):
        path = tmp_path / "graph.txt"
        path.write_text(text, encoding="utf-8")
        return command("deps", path, *words)

    return run


def test_a_cycle_exits_with_1_and_the_output_is_complete(deps):
    outcome = deps("w -> x -> y -> z\ny -> x\n", "--json")
    assert outcome.status == 1
    assert outcome.json["nodes"] == ["w", "x", "y", "z"]
    assert sorted(outcome.json["edges"]) == [["w", "x"], ["x", "y"], ["y", "x"], ["y", "z"]]
    assert outcome.json["cycles"] == [{"members": ["x", "y"], "path": ["x", "y", "x"]}]
    assert outcome.json["order"] == [["z"], ["x", "y"], ["w"]]


def test_plain_text(deps):
    outcome = deps("a: b\nb: a c\n", "--changed", "c")
    assert outcome.out.splitlines()[1:] == [
        "3 nodes and 3 edges; for example, a needs b.",
        *("", "1 cyclic group:", "  a -> b -> a"),
        *("", "Order, needed ones first:", "  c", "  a, b  (cycle)"),
        *("", "Rebuild, in this order:", "  a", "  b"),
    ]


def test_changed_only_and_flip(deps):
    assert deps(BUILD, "--json", "--changed", "bmp").json["rebuild"] == ["res", "exe"]
    narrowed = deps(BUILD, "--json", "--only", "obj", "--changed", "hdr", "bmp").json
    assert (narrowed["order"], narrowed["rebuild"]) == ([["hdr"], ["src"], ["obj"]], ["src", "obj"])
    assert deps("a: b", "--json", "--flip").json["edges"] == [["b", "a"]]


def test_format_and_columns(deps):
    assert deps("a\tb\n", "--json", "--format", "tsv").json["edges"] == [["a", "b"]]
    assert deps("x,y,z\na,b,c\n", "--json", "--columns", "z", "x").json["edges"] == [["c", "a"]]


def test_hidden_imports(command, tmp_path):
    (tmp_path / "a.py").write_text("import b")
    (tmp_path / "b.py").write_text("def f():\n    import a")
    assert command("deps", tmp_path).status == 0
    assert command("deps", tmp_path, "--hidden-imports").status == 1


def test_standard_input(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a.o: a.c\n")))
    assert command("deps", "-", "--json").json["edges"] == [["a.o", "a.c"]]


def test_warnings_go_to_standard_error(deps):
    outcome = deps("a -> b\nb -- c\n", "--json")
    assert (outcome.status, outcome.json["edges"]) == (0, [["a", "b"]])
    assert outcome.err.startswith("Warning: Line 2: the link between")


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        ("a: b\noops\n", [], "graph.txt, line 2"),
        ("", [], "no nodes"),
        (BUILD, ["--only", "exx"], "no node called “exx”"),
        (BUILD, ["--changed", "nothing"], "no node called"),
        (BUILD, ["--format", "yaml"], "no format called"),
        (BUILD, ["--columns", "1", "2"], "needs a table"),
        (BUILD, ["--hidden-imports"], "needs a folder"),
    ],
)
def test_bad_input_is_one_line_and_status_2(deps, text, words, message):
    outcome = deps(text, *words)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
