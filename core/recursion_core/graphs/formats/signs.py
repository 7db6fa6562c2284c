"""What gives a format away. Detection and the readers share it, so a reader loads only if used."""

import re

MERMAID_FENCE = re.compile(
    r"^[ \t]*+(`{3,}+|~{3,}+|:::)[ \t]*+\{?mermaid\b.*\n", re.MULTILINE | re.IGNORECASE
)
_PREAMBLE = r"\s*+(?:---[ \t]*+\n(?s:.*?)\n[ \t]*+---)?+(?:\s++|%%\{(?s:.*?)\}%%|%%.*+)*+"
MERMAID_HEADER = re.compile(
    _PREAMBLE + r"(?:graph|flowchart(?:-elk)?)"
    r"(?:[ \t]++(?i:TB|TD|BT|RL|LR|BR|[<>^v])(?![^\s;])|(?=[ \t]*+(?:[;\n]|\Z)))"
)
MERMAID_OTHER_DIAGRAM = re.compile(
    _PREAMBLE + r"(\w+Diagram(?:-v2)?|gantt|gitGraph|mindmap|timeline|journey)[ \t]*+\n"
)

MAKE_MODIFIERS = r"(?:(?:export|override|private)\s++)*+"
MAKE_VARIABLE = r"(?:\$[({][^(){}]*+[)}]|[^\s:=+?!]|[+?!](?!=))++"
_OPERATOR = r":{1,3}=|[+?!]?="
MAKE_ASSIGNMENT = re.compile(rf"{MAKE_MODIFIERS}({MAKE_VARIABLE})\s*+({_OPERATOR})\s*+(.*)")
