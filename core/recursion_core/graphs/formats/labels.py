"""Labels and awkward names, as DOT and Mermaid hold them."""

import json
import re
from html.entities import html5

from recursion_core.graphs.formats.rule_syntax import character

_ENTITIES = {
    "&": re.compile(r"&(?:#(\d{1,7})|(\w+));"),
    "#": re.compile(r"(?:&?#(\d{1,7})|[#&](\w+));"),
}


def without_entities(text: str, mark: str) -> str:
    """DOT writes `&quot;` and `&#34;`, and Mermaid `#quot;` and `#34;`."""

    def meaning(entity: re.Match[str]) -> str:
        return character(int(entity[1])) if entity[1] else html5.get(entity[2] + ";", entity[0])

    return _ENTITIES[mark].sub(meaning, text)


def exact_name_comment(comment_mark: str, identifier: str, name: str) -> str:
    """Records a name that the format cannot spell, and that `identifier` stands in for."""
    # Mermaid looks for %%{ even inside a comment.
    spelling = json.dumps(name).replace("%", "\\u0025")
    return f"{comment_mark} {identifier} is named {spelling}"


def exact_names(text: str, comment_mark: str) -> dict[str, str]:
    string = r'"(?:[ !#-\[\]-~]|\\["\\bfnrt]|\\u[0-9a-f]{4})*+"'
    comments = re.findall(rf"^ *{comment_mark} (\w+) is named ({string}) *$", text, re.MULTILINE)
    return {
        identifier: "".join(character(ord(letter)) for letter in json.loads(name))
        for identifier, name in comments
    }
