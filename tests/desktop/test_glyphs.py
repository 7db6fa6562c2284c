"""What the app writes is in its own fonts, so that no system's stand-in, or empty box, is shown."""

import ast
import html
import json
import unicodedata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from recursion_resources import ROOT

PROJECT = Path(__file__).parents[2]
# Characters that a module only looks for in the user's text.
ONLY_READ = {
    "export/svg.py": "\U00010000",
    "graphs/formats/detection.py": "：",
    "graphs/formats/oversize.py": "，、",
    "graphs/formats/rule_syntax.py": "：，、",
    "graphs/formats/rules.py": "，、",
    "graphs/formats/table_cells.py": "，、",
    "items/numbers.py": "＋－．",
    "items/reading.py": "\u0300\u036f",
    "items/splitting.py": "،؛、，；",
    "lessons/spoken_formulas.py": "⋅",
    "pages/slides/lines.py": "\u2e80\u9fff、。，",
}


def in_both(*names):
    first, second = (TTFont(ROOT / "fonts" / name, lazy=True) for name in names)
    with first, second:
        return set(map(chr, first.getBestCmap().keys() & second.getBestCmap().keys()))


@pytest.fixture(scope="module")
def lacking():
    """The characters of a text that neither family has in both its weights."""
    bundled = in_both("Inter-Regular.otf", "Inter-SemiBold.otf")
    bundled |= in_both("JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf")
    unseen = {"Cc", "Cf", "Cn", "Co", "Cs", "Zl", "Zp"}
    return lambda text: {c for c in set(text) - bundled if unicodedata.category(c) not in unseen}


def strings_of(path):
    """With escapes decoded, and without the docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in unused]
    return "".join(node.value for node in constants if isinstance(node.value, str))


def test_a_missing_glyph_is_noticed(lacking):
    assert lacking("2ᴺ ≤ 2ⁿ\n") == {"ᴺ"}


def test_the_source(lacking):
    found = {}
    for package in ("core/recursion_core", "desktop/recursion_desktop"):
        for path in (PROJECT / package).rglob("*.py"):
            if not path.read_bytes().isascii() or b"\\" in path.read_bytes():
                found[path.relative_to(PROJECT / package).as_posix()] = lacking(strings_of(path))
    unexcused = {name: found[name] - set(ONLY_READ.get(name, "")) for name in found}
    assert {name: characters for name, characters in unexcused.items() if characters} == {}


@pytest.mark.parametrize("folder", ["lessons", "examples", "player"])
def test_the_resources(lacking, folder):
    files = [path for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc"]
    assert files
    for path in files:
        text = path.read_text("utf-8")
        if path.suffix == ".json":
            text = json.dumps(json.loads(text), ensure_ascii=False)
        elif path.suffix == ".py":
            text += strings_of(path)
        assert not lacking(html.unescape(text)), path
