import pytest

from making_workbooks import write_xlsx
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
    "pairs.json": "[['app', 'ui'], // The first.\n*['ui', 'core'],\n['app', 'core']]",
    "tree.txt": "app v1.0\n├── core v1.0\n└── ui v1.0\n*    └── core v1.0",
    "go.txt": "app core@v1.0\napp ui@v1.0\n*ui@v1.0 core@v1.0",
    "Cargo.lock": '[[package]]\nname = "core"\n[[package]]\nname = "ui"\n'
    'dependencies = [\n*"core",\n]',
    "poetry.lock": '[[package]]\nname = "ui"\n[package.dependencies]\n*core = "1"\n'
    '[[package]]\nname = "core"',
    "package-lock.json": '{"lockfileVersion": 3, "packages": {\n"node_modules/core": {},\n'
    '"node_modules/ui": {"dependencies": {\n*"core": "1"}}}}',
}


@pytest.mark.parametrize("name", FILES)
def test_an_edge_knows_its_file_line_and_text(name):
    lines = FILES[name].split("\n")
    [number] = [n for n, line in enumerate(lines, 1) if line.startswith("*")]
    origins = Origins(read_text(FILES[name].replace("*", ""), name=name), name)
    assert origins.of(("ui", "core")) == (name, number, lines[number - 1][1:].strip())
    assert origins.of(("core", "ui")) is None


def test_a_pair_of_numbers_or_of_escaped_names_knows_its_line():
    origins = Origins(read_text('[[1, 23],\n[1, 2],\n["\\u00e9", 2]]'), "")
    assert [origins.of(edge).line for edge in (("1", "23"), ("1", "2"), ("é", "2"))] == [1, 2, 3]


def test_an_edge_in_a_workbook_knows_its_row(tmp_path):
    rows = [["Plan"], [], ["name", "needs"], ["core"], ["ui", "core"]]
    reading = read_path(write_xlsx(tmp_path / "a.xlsx", {"S": rows}))
    assert Origins(reading, "a.xlsx").of(("ui", "core")) == ("a.xlsx", 5, "ui,core")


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
