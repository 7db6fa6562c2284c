"""Refusing a graph that is plainly too large, in a fraction of the time that reading it takes.

The readers keep the same limits, but take seconds to reach them.
"""

import re

from recursion_core.graphs.formats import reading
from recursion_core.graphs.formats.reading import Builder
from recursion_core.progress import paced
from recursion_core.tables import find_delimiter
from recursion_core.text_files import line_at

_NAME = r"\w[\w./]*+"
_NAMES = re.compile(_NAME)
# Lines that can mean only one thing: their first name needs each of the others, or the reverse.
_PLAIN_LINES = {
    "rules": rf"{_NAME}(?::(?: ++{_NAME})*+|(?: *+-> *+{_NAME})++)",
    "make": rf"(?<![ \t]){_NAME}:(?: ++{_NAME})*+",
    "json": r'"\w++": *+\[(?:"\w++",? *+)*+\],?',
    "pairs": rf"{_NAME}[ \t]++{_NAME}",
    "dot": r'(?:\w++|"\w++")(?: *+-> *+(?:\w++|"\w++"))++;?',
    "mermaid": r"\w++(?: *+--> *+\w++)++;?",
    "table": rf"{_NAME}[,;\t|] *+(?!(?i:none|nan?|n/a|nil|null)\b)\w[\w.]*+",
}
# With one of these in the text, such a line may mean something else.
_DOUBTS = {
    "rules": (",", "，", "、", "\\\n"),
    "make": ("ifeq", "ifneq", "ifdef", "ifndef", "define", "\\\n"),
    "json": ('"nodes"', '"name"', '"id"', '": {', '":{', "/*"),
    "dot": ("/*",),
    "mermaid": ("```", "~~~", ":::"),
    "table": ('"',),
}
# In what package tools write, each different match is another package.
_PACKAGES = {
    "lock": r'\[\[package\]\]\nname = "([^"\n]++)',
    "tree": r"[─┬-] (@?\w[\w./:-]*+)(?:@| v\d| \[|:[a-z]|$)",
    "go": r"(?<!\S)([^\s@]++@v\d\S*+)",
    "json": r'node_modules/((?:@[\w.-]++/)?[\w.-]++)": ?\{',
}
_HEADING_WORDS = 50  # A table's titles, headings and total look like rows.
_CHUNK = 8_000


def refuse_if_oversize(builder: Builder, format: str) -> None:
    """Counts only the plain lines, so what passes here may still be refused by its reader."""
    text = builder.text
    format = "table" if format in ("csv", "tsv") else format
    if len(text) < 2 * reading.MAX_NODES:
        return
    if format in _PACKAGES:
        _count_packages(builder, re.compile(_PACKAGES[format], re.MULTILINE))
    if format not in _PLAIN_LINES:
        return
    doubts, spare = set(_DOUBTS.get(format, ())), 0
    if format == "table":
        doubts |= set(",;\t|") - {find_delimiter(text)}
        spare = _HEADING_WORDS
    if any(doubt in text for doubt in doubts):
        return
    most_nodes, most_edges = reading.MAX_NODES + spare, reading.MAX_EDGES + spare
    plain = re.compile(rf"^[ \t]*+{_PLAIN_LINES[format]} *+$", re.MULTILINE)
    nodes: set[str] = set()
    edges = start = 0
    while start < len(text):
        builder.progress.check()
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        lines = plain.findall(text, start, end)
        names = _NAMES.findall(" ".join(lines))
        nodes.update(names)
        edges += len(names) - len(lines)
        if len(nodes) > most_nodes or edges > most_edges:
            builder.line = line_at(text, end - 1)
            if edges > most_edges:
                raise builder.too_many(reading.MAX_EDGES, "edges")
            raise builder.too_many(reading.MAX_NODES, "nodes")
        start = end


def _count_packages(builder: Builder, pattern: re.Pattern[str]) -> None:
    names: set[str] = set()
    for found in paced(pattern.finditer(builder.text), builder.progress):
        names.add(found[1])
        if len(names) > reading.MAX_NODES:
            builder.line = line_at(builder.text, found.start())
            raise builder.too_many(reading.MAX_NODES, "nodes")
