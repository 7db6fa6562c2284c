"""JSON as people write it, parsed with the line of each key."""

import json
import re
from typing import Any

from recursion_core.graphs.formats.reading import Builder
from recursion_core.text_files import LineError

_STRUCTURE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]++|\\.)*+"?)|(?P<colon>:)|(?P<open>[\[{])|(?P<close>[\]}])
      | '(?P<python>[^'"\\\n]*+)'
      | (?P<extra>\A\s*+\w++\ *+=|//.*+|/\*(?s:.*?)(?:\*/|\Z)|,(?=\s*+[\]}]))""",
    re.VERBOSE,
)
_CAUSES = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting property name": "a name in double quotes is missing",
    "Expecting value": "a value is missing",
    "Unterminated string": "a quotation mark is never closed",
    "Invalid control character": "a quotation mark is never closed",
    "Invalid \\": "a backslash must be written twice",
    "Extra data": "there is more text after the last bracket",
}


class JsonObject(dict[str, Any]):
    """Keeps every member, because a name given twice has the needs of both."""

    def __init__(self, members: list[tuple[str, Any]], lines: list[int]) -> None:
        super().__init__(members)
        self.members = members
        self.lines = {key: line for (key, _), line in zip(members, lines, strict=False)}


def parse_json(builder: Builder) -> object:
    text, counted_to = builder.text, 0
    unclosed: list[list[int]] = []  # For each open bracket, the lines of the colons inside it.
    closed: list[list[int]] = []  # For each object, in the order in which the parser ends them.

    def checked(part: re.Match[str]) -> str:
        """Measures the nesting, and blanks the comments and last commas that people add."""
        nonlocal counted_to
        builder.step()
        builder.line += text.count("\n", counted_to, part.start())
        counted_to = part.start()
        match part.lastgroup:
            case "open":
                unclosed.append([])
                builder.check_nesting(len(unclosed), "brackets")
            case "colon" if unclosed:
                unclosed[-1].append(builder.line)
            case "close" if unclosed:
                lines = unclosed.pop()
                if part[0] == "}":
                    closed.append(lines)
            case "python":  # A dictionary pasted from a program.
                return f'"{part["python"]}"'
            case "extra":
                return "\n" * part[0].count("\n")
        return part[0]

    def object_of(members: list[tuple[str, Any]]) -> JsonObject:
        builder.step()
        return JsonObject(members, next(lines_of_each, []))

    plain, lines_of_each = _STRUCTURE.sub(checked, text), iter(closed)
    builder.line = 1
    try:
        return json.loads(plain, object_pairs_hook=object_of, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        causes = (cause for start, cause in _CAUSES.items() if error.msg.startswith(start))
        cause = f"{next(causes, 'the JSON is damaged')} at column {error.colno}"
        raise LineError(error.lineno, cause) from None
