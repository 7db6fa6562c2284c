"""Where an edge was written: its file, its line and the text there."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from recursion_core.graphs.formats.reading import Reading
from recursion_core.graphs.formats.rule_syntax import spelled
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced
from recursion_core.text_files import MAX_BYTES, line_at
from recursion_core.words import isolated, one_line, shortened

# A folder's graph is kept as text, so a lesson knows its imports without the folder.
_IMPORTS_HEADING = "# Python imports"
_IMPORT_COMMENT = re.compile(r"  # (.+?\.py), line (\d{1,9}): (.+)")
_WORDS = re.compile(r"\w+(?: \w+)*")
_LONGEST_TEXT = 100


class Origin(NamedTuple):
    file: str  # Empty for text that was typed or pasted.
    line: int
    text: str

    @property
    def place(self) -> str:
        file = isolated(one_line(self.file))
        return f"{file}, line {self.line}" if file else f"Line {self.line}"

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def is_of_imports(reading: Reading) -> bool:
    return reading.text.startswith(_IMPORTS_HEADING + "\n")


def imports_as_rules(
    graph: Graph, origins: Mapping[Edge, Origin], progress: Progress
) -> tuple[str, dict[str, tuple[int, ...]]]:
    """One rule for each edge with its origin in a comment, and the lines of each node's rules."""
    rules, comments, lines = [_IMPORTS_HEADING], [""], {}
    for node, needs in paced(graph.needs.items(), progress):
        lines[node] = tuple(range(len(rules) + 1, len(rules) + 1 + len(needs)))
        rules += [f"{spelled(node)}: {spelled(need)}" for need in needs] or [f"{spelled(node)}:"]
        found = (origins[node, need] for need in needs)
        comments += [f"  # {one_line(f)}, line {n}: {text}" for f, n, text in found] or [""]
    text = "\n".join(map(str.__add__, rules, comments))
    return (text if len(text) < MAX_BYTES else "\n".join(rules)) + "\n", lines


class Origins:
    def __init__(self, reading: Reading, file_name: str) -> None:
        self._reading, self._file_name = reading, file_name

    @cached_property
    def _lines(self) -> list[str]:
        return self._reading.text.split("\n")

    def of(self, edge: Edge) -> Origin | None:
        needer, needed = edge
        needs = self._reading.graph.needs.get(needer, ())
        numbers = self._reading.need_lines.get(needer, ())
        if needed not in needs or not numbers:
            return None
        place = needs.index(needed)
        number = numbers[place]
        if self._reading.format == "json":
            number = self._line_in_json(edge, number)
        if not 0 < number <= len(self._lines):
            return None
        line = self._lines[number - 1]
        comment = is_of_imports(self._reading) and _IMPORT_COMMENT.search(line)
        # A need that was added to the rule later is not the import in its comment.
        if comment and numbers.index(number) == place:
            return Origin(comment[1], int(comment[2]), shortened(comment[3], _LONGEST_TEXT))
        return Origin(self._file_name, number, _excerpt(line, needed))

    def _line_in_json(self, edge: Edge, key_line: int) -> int:
        """The reader knows only the lines of keys. An edge such as `["a", "b"]` has none."""
        text = self._reading.text
        needer, needed = map(_any_spelling, edge)
        # After a colon, two names in brackets are a list of needs.
        lists = re.finditer(rf"(:\s*+)?\[\s*+{needer}\s*+,\s*+{needed}", text)
        pair = key_line == 1 and next((found for found in lists if not found[1]), None)
        start = sum(len(line) + 1 for line in self._lines[: key_line - 1])
        found = pair or re.compile(needed).search(text, start)
        return line_at(text, found.end()) if found else key_line


def _any_spelling(name: str) -> str:
    """A pattern for a name in JSON: escaped or not, in Python's quotes, or as a number."""
    spellings = json.dumps(name, ensure_ascii=False), json.dumps(name), f"'{name}'"
    number = [rf"""(?<![\w."']){name}(?![\w."'])"""] if name.isdecimal() else []
    return f"(?:{'|'.join([*map(re.escape, spellings), *number])})"


def _excerpt(line: str, name: str) -> str:
    """Of a long line, the part around the name."""
    start = max(line.find(name) - _LONGEST_TEXT // 2, 0) if len(line) > _LONGEST_TEXT else 0
    text = "…" * bool(start) + one_line(line[start : start + 4 * _LONGEST_TEXT])
    return _WORDS.sub(lambda words: isolated(words[0]), shortened(text, _LONGEST_TEXT))
