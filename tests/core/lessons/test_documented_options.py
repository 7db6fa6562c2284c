"""docs/lesson-format.md lists each demo's options and mistakes as the code has them."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from recursion_core.lessons.demos import DEMOS, demo_type, record_scene
from recursion_core.tracing import Scene

PAGE = Path(__file__).parents[3] / "docs" / "lesson-format.md"
WORDS = {inspect.StrType: "text", inspect.IntType: "integer", inspect.BoolType: "boolean"}
LONGEST_DEFAULT = 48


def as_json(value):
    return f"`{json.dumps(msgspec.to_builtins(value))}`"


def in_words(kind):
    match kind:
        case inspect.EnumType():
            return ", ".join(map(as_json, kind.cls))
        case inspect.LiteralType():
            return ", ".join(map(as_json, kind.values))
        case inspect.UnionType():
            return " or ".join(map(in_words, kind.types))
        case inspect.NoneType():
            return "`null`"
        case inspect.VarTupleType():
            return f"list of {in_words(kind.item_type)}"
        case inspect.TupleType():
            return f"[{', '.join(map(in_words, kind.item_types))}]"
        case inspect.StructType():
            return "object"
    return WORDS[type(kind)]


def rows(name):
    """Each option's name, values and default."""
    options = demo_type(name).options_type
    for field in inspect.type_info(options).fields:
        default = as_json(getattr(options(), field.name))
        default = default if len(default) <= LONGEST_DEFAULT else "an example"
        yield f"`{field.name}`", in_words(field.type), default


def mistakes(name):
    """Some apply only to a variant, such as alpha-beta."""
    scenes = [Scene(name), *record_scene(Scene(name)).demo.variants().values()]
    names = dict.fromkeys(m.name for scene in scenes for m in record_scene(scene).demo.mistakes)
    return f"Mistakes: {', '.join(f'`{name}`' for name in names) or 'none'}."


def sections():
    return dict(re.findall(r"^### `(.+?)`\n(.*?)(?=^#|\Z)", PAGE.read_text("utf-8"), re.M | re.S))


def test_every_demo_has_a_section():
    assert list(sections()) == list(DEMOS)


@pytest.mark.parametrize("name", DEMOS)
def test_a_section_lists_the_options_and_mistakes_of_its_demo(name):
    section = sections()[name]
    assert re.findall(r"^\| (`.+?`) \| (.+?) \| (.+?) \| .+ \|$", section, re.M) == list(rows(name))
    assert mistakes(name) in section
