import json

import pytest

from recursion_core.errors import InputError
from recursion_core.graphs.formats import read_path, read_text
from recursion_core.graphs.formats.origins import Origins
from recursion_core.graphs.model.cycles import analyse

PROJECT = {
    "src/shop/__init__.py": "from .cart import Cart\nVERSION = 1\nraise SystemExit('imported')",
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
    ("shop.cart", "shop.db"),
    ("main", "shop"),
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


def groups(reading):
    return sorted(sorted(group.members) for group in analyse(reading.graph).cycles)


@pytest.mark.parametrize(
    ("guard", "runs"),
    [
        ("if __name__ == '__main__':", False),
        ("if '__main__' == __name__ and x:", False),
        ("if __name__ in ('__main__', '__mp_main__'):", False),
        ("if __name__ != '__main__': pass\nelse:", False),
        ("from typing import TYPE_CHECKING as TC\nif TC:", False),
        ("import typing as t\nCHECKING = t.TYPE_CHECKING\nif x and CHECKING:", False),
        ("from compat import STATIC as S\nif S:", False),
        ("if False:", False),
        ("if __name__ != '__main__':", True),
        ("if __name__ == '__main__' or x:", True),
        ("if not TYPE_CHECKING:", True),
        ("if TC:", True),
    ],
)
def test_an_import_counts_only_if_its_branch_can_run(tmp_path, guard, runs):
    made(tmp_path, {"a.py": f"{guard}\n  import b", "b.py": ""})
    made(tmp_path, {"compat.py": "from typing import TYPE_CHECKING as STATIC"})
    assert ("b" in read_path(tmp_path).graph.needs["a"]) == runs
    assert "b" in read_path(tmp_path, hidden_imports=True).graph.needs["a"]


@pytest.mark.parametrize(
    ("line", "is_cycle"),
    [
        ("from p._native import go", False),
        ("from . import _native", False),
        ("import p._generated", False),
        ("from p import _generated", False),
        ("from p import space", False),
        ("from .space import x", False),
        ("from p import SIZE", True),
        ("import p", True),
    ],
)
def test_only_what_a_package_defines_is_an_edge_back_to_it(tmp_path, line, is_cycle):
    files = {"p/__init__.py": "SIZE = 1\nfrom . import _generated, api", "p/api.py": line}
    made(tmp_path, files | {"p/_native.cp311-win_amd64.pyd": "", "p/space/x.py": ""})
    assert groups(read_path(tmp_path)) == [["p", "p.api"]] * is_cycle


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"random.py": "import random"}, [["random"]]),
        ({"sys.py": "import sys", "os.py": "import os"}, []),
        ({"p/__init__.py": "", "p/json.py": "import json", "p/redis.py": "import redis"}, []),
        ({"space/json.py": "import json", "main.py": "import space.json"}, []),
        ({"p/__init__.py": "", "p/a.py": "import b", "p/b.py": "import a"}, [["p.a", "p.b"]]),
        ({"p/__init__.py": "", "p/a.py": "import yaml", "p/yaml.py": "from . import a"}, []),
        ({"p/__init__.py": "__all__ = ['a']", "p/a.py": "import b", "b.py": "from p import *"},
         [["b", "p.a"]]),
    ],
)  # fmt: skip
def test_a_name_means_the_file_that_python_would_find(tmp_path, files, expected):
    assert groups(read_path(made(tmp_path, files))) == expected


def test_a_star_import_may_define_any_name_but_one_that_is_only_tried(tmp_path):
    made(tmp_path, {"p/__init__.py": "from .a import *", "p/a.py": "from . import x"})
    assert groups(read_path(tmp_path)) == [["p", "p.a"]]
    made(tmp_path, {"p/a.py": "try: from . import x\nexcept ImportError: pass"})
    assert groups(read_path(tmp_path)) == []


def test_an_edge_keeps_its_file_line_and_import_when_the_text_is_read_again(tmp_path):
    filler = "\n\ndef f():\n    pass\n" * 1000
    files = {"p/__init__.py": "", "p/a.py": f"{filler}from . import (b,\n  c)", "p/b.py": ""}
    reading = read_path(made(tmp_path, files | {"p/c.py": ""}))
    for again in (reading, read_text(reading.text)):
        assert again.graph == reading.graph
        assert str(Origins(again, "").of(("p.a", "p.c"))) == "p/a.py, line 4002: from . import c"


def test_the_reported_folders_have_the_cycles_that_python_meets(outside_data):
    cases = json.loads((outside_data / "reported" / "cases.json").read_text(encoding="utf-8"))
    folders = [case for case in cases if case["file"].startswith("py_")]
    assert folders
    for case in folders:
        found = groups(read_path(outside_data / "reported" / case["file"]))
        assert list(map(len, found)) == list(map(len, case["cycles"])), case["file"]
        for names, endings in zip(found, case["cycles"], strict=True):
            assert all(map(str.endswith, names, endings)), case["file"]
