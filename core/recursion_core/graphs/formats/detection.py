"""Telling a format from the content, and from the file's name where the content leaves it open."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from recursion_core.graphs.formats.heading_words import is_heading_row
from recursion_core.graphs.formats.lock_files import LOCKED_PACKAGE
from recursion_core.graphs.formats.make import MAKE_ASSIGNMENT
from recursion_core.graphs.formats.mermaid import (
    MERMAID_FENCE,
    MERMAID_HEADER,
    MERMAID_OTHER_DIAGRAM,
)
from recursion_core.graphs.formats.package_trees import GO_EDGE, TREE_BRANCH
from recursion_core.graphs.formats.rule_syntax import ARROW, QUOTED_OR_OPEN
from recursion_core.graphs.formats.unread_kinds import refuse_unread_kind
from recursion_core.progress import Progress, paced
from recursion_core.tables import find_delimiter
from recursion_core.text_files import LineError

_ENDINGS = {
    **{".dot": "dot", ".gv": "dot", ".json": "json", ".csv": "csv", ".tsv": "tsv", ".tab": "tsv"},
    **{".mmd": "mermaid", ".mermaid": "mermaid", ".md": "mermaid", ".markdown": "mermaid"},
    **{".mk": "make", ".mak": "make", ".make": "make", ".d": "make"},
}
_SAMPLE = 200_000
_MOST_LINES = 2_000
_DOT_GAP = r"(?:\s++|//[^\n]*+|\#[^\n]*+|/\*.*?\*/)*+"
_DOT = re.compile(
    rf'{_DOT_GAP}(?:strict\b{_DOT_GAP})?(?:di)?graph\b{_DOT_GAP}(?:"(?:[^"\\]|\\.)*+"|[\w.<>-]++)?'
    rf"{_DOT_GAP}\{{",
    re.IGNORECASE | re.DOTALL,
)
_JSON = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\{|\[\s*+(?:["'\[\]{]|\Z)|\w++ *+= *+\{\s*+["'])""",
    re.DOTALL,
)
_NOT_SYNTAX = re.compile(rf"({QUOTED_OR_OPEN})|(?<!\S)#.*|\\[ \t]*+\n")
_ARROW = re.compile(rf"{ARROW}|\s--\s")
_RULE = re.compile(r":(?:\s|$)|：")
_ONLY_MAKE = re.compile(
    r"\$[({]|^\.[A-Z_]{4,}\s*:|^[^\s:%]*+%[^\s:]*+\s*+:|^(?:-?include|ifn?eq|ifn?def|define) [^:]*$"
    r"|^[^:]*+:.* \| "
)
_TYPED_RULE = re.compile(r"[^:]++:(?:\s[^:]*+)?")
_INDENTED_RULE = re.compile(r"\s++[^\s:@]++ ?:(?:\s[^:]*+)?")


def detect_format(text: str, name: str, progress: Progress) -> str:
    path = PurePath(name.lower())
    by_name = "make" if "makefile" in path.name.split(".")[0] else None
    by_name = _ENDINGS.get(path.suffix, by_name)
    if _DOT.match(text):
        return "dot"
    progress.check()
    has_fence = any(mark in text for mark in ("```", "~~~", ":::"))  # Much quicker to look for.
    if MERMAID_HEADER.match(text) or (has_fence and MERMAID_FENCE.search(text)):
        return "mermaid"
    progress.check()
    sample = text[:_SAMPLE] + text[_SAMPLE : 5 * _SAMPLE].partition("\n")[0]
    if not by_name and (written := _package_format(sample)):
        return written
    sample = "\n".join(sample.split("\n", _MOST_LINES)[:_MOST_LINES])
    is_json = _JSON.match(text) and by_name not in ("csv", "tsv")
    if is_json or not by_name:
        progress.check()
        is_typed = _is_all_rules(sample) and not re.search(r"^[ -]", sample, re.MULTILINE)
        progress.check()
        refuse_unread_kind(sample, path, bool(is_json) or is_typed)
    if is_json:
        return "json"
    if path.suffix == ".py":
        raise LineError(1, "this is one Python file; open its folder to see the import graph")
    by_content = _line_format(sample, progress)
    if by_name == "mermaid" and by_content == "csv" and all(x[0] == "|" for x in _lines(sample)):
        return "csv"  # Markdown that is only a table.
    if by_name in ("dot", "json", "mermaid"):
        return "rules" if by_content == "rules" and _is_all_rules(sample) else by_name
    if by_name in ("csv", "tsv"):
        is_rules = by_content == "rules" and _is_all_rules(sample) and not find_delimiter(sample)
        return "rules" if is_rules else by_name
    return by_name or ("mermaid" if MERMAID_OTHER_DIAGRAM.match(text) else by_content)


def _package_format(sample: str) -> str | None:
    if LOCKED_PACKAGE.search(sample):
        return "lock"
    if TREE_BRANCH.search(sample) and "\n\t" not in sample:  # A recipe may draw one.
        return "tree"
    lines = (line.strip() for line in sample.split("\n", _MOST_LINES)[:_MOST_LINES])
    first = next((line for line in lines if line and not line.startswith("go: ")), "")
    return "go" if GO_EDGE.fullmatch(first) and not _RULE.search(first) else None


def _lines(sample: str) -> list[str]:
    """The lines that say something, with quoted names hidden so that they sway nothing."""
    bare = _NOT_SYNTAX.sub(lambda match: "_" if match[1] else " ", sample)
    return [line.rstrip() for line in bare.split("\n") if line.strip()]


def _is_all_rules(sample: str) -> bool:
    lines = _lines(sample)
    typed = (_ARROW.search(line) or _TYPED_RULE.fullmatch(line) for line in lines)
    return all(typed) and not any("-->" in line or "{" in line for line in lines)


def _line_format(sample: str, progress: Progress) -> str:
    lines = _lines(sample)
    progress.check()
    delimiter = find_delimiter(sample)
    table = "tsv" if delimiter == "\t" else "csv"
    marked = [bool(_ARROW.search(line) or _RULE.search(line)) for line in paced(lines, progress)]
    if delimiter and (
        sample.lower().startswith("sep=" + delimiter) or _has_headings(sample, delimiter)
    ):
        return table
    if _is_makefile(paced(lines, progress)):
        return "make"
    if any(marked) or all(":" in line and line.count(":") == 1 for line in lines):
        return "rules"
    is_pairs = all(len(line.split()) == 2 for line in lines)
    if delimiter == "\t":
        return (
            table
            if not is_pairs and 2 * sum("\t" in line for line in lines) > len(lines)
            else "pairs"
        )
    return table if delimiter and any(delimiter in line for line in lines) else "pairs"


def _has_headings(sample: str, delimiter: str) -> bool:
    for line in sample.split("\n", 20)[:20]:
        is_typed = _ARROW.search(line) or _RULE.search(line) or re.search(r"^\s*+#|[$=]", line)
        if not is_typed and is_heading_row(line.split(delimiter)):
            return True
    return False


def _is_makefile(lines: Iterable[str]) -> bool:
    in_rule = False
    for line in lines:
        is_arrow = _ARROW.search(line)
        if (
            line.startswith("\t")
            and in_rule
            and not is_arrow
            and not _INDENTED_RULE.fullmatch(line)
        ):
            return True
        if not is_arrow and (_ONLY_MAKE.search(line) or MAKE_ASSIGNMENT.match(line)):
            return True
        in_rule = in_rule or ":" in line
    return False
