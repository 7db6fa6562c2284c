import pytest

from recursion_core.errors import InputError
from recursion_core.graphs.formats import read_path, read_text

PROJECT = {
    "src/shop/__init__.py": "from .cart import Cart\nraise SystemExit('imported')",
    "src/shop/cart.py": "import os, shop.db.rows\nfrom . import prices, VERSION\n",
    "src/shop/prices.py": "import typing\nif typing.TYPE_CHECKING:\n  from .cart import Cart\n"
    "else:\n  from shop.db import *\ndef f():\n  import main\n",
    "src/shop/db/__init__.py": "",
    "src/shop/db/rows.py": "try:\n  from ..prices import f\nexcept E:\n  from ..... import x\n",
    "main.py": "class A:\n  from shop import cart\n",
    "tools/run.py": "import helper\n'\\d'",
    "tools/helper.py": "",
    "env/pyvenv.cfg": "",
    "env/lib.py": "import main",
    ".git/hook.py": "import main",
}
EDGES = {
    ("shop", "shop.cart"),
    ("shop.cart", "shop.db.rows"),
    ("shop.cart", "shop.prices"),
    ("shop.cart", "shop"),
    ("shop.prices", "shop.db"),
    ("shop.db.rows", "shop.prices"),
    ("main", "shop.cart"),
    ("tools.run", "tools.helper"),
}


def made(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)
    return folder


def test_imports_are_resolved_without_running_anything(tmp_path):
    reading = read_path(made(tmp_path, PROJECT))
    assert set(reading.graph.edges()) == EDGES
    assert len(reading.graph.nodes) == 8
    assert "leaving out 2 inside functions" in reading.note
    assert read_text(reading.text, format=reading.format).graph == reading.graph


def test_hidden_imports_can_be_counted(tmp_path):
    graph = read_path(made(tmp_path, PROJECT), hidden_imports=True).graph
    assert set(graph.edges()) == EDGES | {("shop.prices", "shop.cart"), ("shop.prices", "main")}


def test_a_package_keeps_its_name_when_opened_itself(tmp_path):
    graph = read_path(made(tmp_path, PROJECT) / "src" / "shop").graph
    assert set(graph.edges()) == {edge for edge in EDGES if edge[0].startswith("shop")}


def test_packages_of_one_name_stay_apart(tmp_path):
    files = {f"{top}/tests/{name}.py": "" for top in "ab" for name in ("__init__", "x")}
    graph = read_path(made(tmp_path, files | {"b/tests/y.py": "import tests.x"})).graph
    assert list(graph.edges()) == [("b.tests.y", "b.tests.x")]


@pytest.mark.parametrize(
    "source", ["\nprint 'old'", "\nx = " + "a+" * 50_000 + "a"], ids=["2", "+"]
)
def test_a_file_that_cannot_be_parsed_is_reported_and_kept(tmp_path, source):
    reading = read_path(made(tmp_path, {"a.py": "import b", "b.py": source}))
    [warning] = reading.warnings
    assert (warning.file, warning.line) == ("b.py", 2)
    assert list(reading.graph.edges()) == [("a", "b")]


def test_a_folder_without_python_and_a_single_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="no Python files"):
        read_path(tmp_path)
    with pytest.raises(InputError, match="open its folder"):
        read_path(made(tmp_path, {"a.py": "import b"}) / "a.py")


def test_a_long_file_is_read_in_pieces_as_if_whole(tmp_path):
    filler = "\n\ndef f():\n    pass\n" * 1500
    for name in "bcd":
        (tmp_path / f"{name}.py").touch()
    source = f'import b{filler}TEXT = """{filler}import c\n"""{filler}import d\n'
    (tmp_path / "a.py").write_text(source)
    assert read_path(tmp_path).graph.needs["a"] == ("b", "d")
    (tmp_path / "a.py").write_text(f"{source}x = = 1{filler}")
    assert [w.line for w in read_path(tmp_path).warnings] == [source.count("\n") + 1]
