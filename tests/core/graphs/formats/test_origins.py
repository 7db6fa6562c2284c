import pytest

from recursion_core.graphs.editing import edits
from recursion_core.graphs.formats import read_path, read_text
from recursion_core.graphs.formats.origins import Origins
from recursion_core.progress import Progress

# In each, ui needs core on the line that is marked with a star. Both are also named elsewhere.
FILES = {
    "g.txt": "app: ui core\n\n*ui: core\nui: core",
    "Makefile": "C = core\napp: ui $(C)\n\tcc app\n*ui: $(C)",
    "g.pairs": "core app\nui app\n*core ui",
    "g.dot": "digraph {\napp -> {ui core}\n*ui -> core\n\nx\n}",
    "g.mmd": "flowchart TD\napp --> ui & core\n*ui --> core\nx",
    "g.csv": "name,needs\napp,ui\napp,core\n*ui,core",
    "map.json": '{"core": [],\n"app": ["ui", "core"],\n"ui": [\n"db",\n*"core"]}',
    "records.json": '[{"id": "app", "needs": ["ui", "core"]},\n{"id": "ui",\n*"needs": ["core"]}]',
    "links.json": '[{"from": "app", "to": "core"},\n*{"from": "ui", "to": "core"}]',
    "edges.json": '{"nodes": ["ui", "core"], "edges": [\n["app", "core"],\n*["ui", "core"]]}',
}


@pytest.mark.parametrize("name", FILES)
def test_an_edge_knows_its_file_line_and_text(name):
    lines = FILES[name].split("\n")
    [number] = [n for n, line in enumerate(lines, 1) if line.startswith("*")]
    origins = Origins(read_text(FILES[name].replace("*", ""), name=name), name)
    assert origins.of(("ui", "core")) == (name, number, lines[number - 1][1:])
    assert origins.of(("core", "ui")) is None


def test_an_edge_added_to_a_folders_graph_is_not_said_to_be_an_import(tmp_path):
    for name, source in {"a": "import b", "b": "", "c": ""}.items():
        (tmp_path / f"{name}.py").write_text(source)
    edit = edits.add_edge(read_text(read_path(tmp_path).text), "a", "c", Progress())
    origins = Origins(read_text(edit.text), "")
    assert origins.of(("a", "b")) == ("a.py", 1, "import b")
    assert origins.of(("a", "c")).file == ""


def test_an_arrow_between_right_to_left_names_keeps_its_direction():
    origin = Origins(read_text("א → ב"), "").of(("א", "ב"))
    assert origin.text == "\u2068א\u2069 → \u2068ב\u2069"
