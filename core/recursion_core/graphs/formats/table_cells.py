"""The needs in one cell of a table, worded as a catalogue might: `A and (B or C)`, `None.`"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recursion_core.graphs.formats.heading_words import means_needs
from recursion_core.graphs.formats.reading import Builder
from recursion_core.words import listed, one_line, quoted

BETWEEN_NEEDS = re.compile(r"[,;|\n，、]")

_MOST_WORDS = 16  # In a name that is looked for among other words.

_TOKEN = re.compile(
    rf"""(?P<comma>{BETWEEN_NEEDS.pattern})
      | (?P<open>[(\[]) | (?P<close>[)\]])
      | (?P<slash>/) | (?P<stop>[.:*]++(?!\S))
      | (?P<word>or\ (?:better|higher|above)\b
          | (?:and/or\b|n/a\b|[^\s,;|，、()\[\]/.:*]|[.:*]++(?=\S)|(?<=\w)\(\w*+\))++)""",
    re.VERBOSE | re.IGNORECASE,
)
_LINKS = {"and": "and", "&": "and", "+": "and", "or": "or", "and/or": "or"}
_NOTHING = re.compile(r"[-–—]*|#?n/?a|nil|null|nan|none(?: \w+)?|no pre-?req\w*", re.IGNORECASE)
_UNDECIDED = re.compile(
    r"t\.?b\.?[acd]\.?|to be (?:announced|confirmed|de\w+ed)|\?++", re.IGNORECASE
)
_ONE_OF = re.compile(r"\b(?:either|(?:one|two|any) of)\b", re.IGNORECASE)
_FILLER = re.compile(r"either|both|(?:one|two|any|all)(?: of)?|of|[()]", re.IGNORECASE)
_CODE_AND = re.compile(r"\d (?:and|&) ", re.IGNORECASE)
# As planning programs write a link: 3FS+2 days is from the finish of 3 to the start of this.
_PLANNED_LINK = re.compile(r"(\d++)(?:[FS][FS]|[FS][FS] ?[+-] ?\d.*+)")
_NUMBER_AT_END = re.compile(r"(?<!\d)\d++[A-Z]?$")


class _Token(NamedTuple):
    kind: str
    start: int
    end: int


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip("()")))


class Cells:
    """`names` are those that have a row. They are what tells a name from the words round it."""

    def __init__(self, builder: Builder, names: set[str], has_prose: bool = True) -> None:
        self._builder, self._names, self._has_prose = builder, names, has_prose
        self._has_paths = any("/" in name for name in names)
        self._is_numbered = has_prose and all(map(str.isdecimal, names))
        self._has_lists = any(map(BETWEEN_NEEDS.search, names))
        self._first_words = {first[0] for name in names if (first := _TOKEN.search(name))}

    def needs(self, cell: str) -> list[str]:
        if one_line(cell) in self._names:
            return [one_line(cell)]
        parts = [part.strip() for part in BETWEEN_NEEDS.split(cell)]
        if len(parts) > 1 and self._names.issuperset(parts) and not self._has_lists:
            return parts
        if cell.startswith("[") and cell.endswith("]"):
            cell = re.sub("[\"']", "", cell[1:-1])
        needs: list[str] = []
        is_choice = False
        for clause in self._clauses(cell, self._without_remarks(cell, self._tokens(cell))):
            # Research and Design is one name, unless the table has a row for a part of it.
            has_name = any(token.kind == "name" for token in clause)
            if len(clause) > 1 or needs:  # Its other side is past a comma or a bracket.
                clause = clause[clause[0].kind == "and" : len(clause) - (clause[-1].kind == "and")]
            has_codes = self._has_prose and _CODE_AND.search(_text(cell, clause))
            links = ["or", *(["and"] if has_name or has_codes else [])]
            if has_name and not self._has_paths:
                links.append("slash")
            is_choice |= any(token.kind in links and token.kind != "and" for token in clause)
            for phrase in _split(clause, *links):
                needs += self._in_phrase(cell, phrase, needs[-1] if needs else "")
        if len(needs) > 1 and (is_choice or _ONE_OF.search(cell)):
            self._builder.warn(
                f"{quoted(cell)} is a choice, but an edge cannot offer a choice, "
                "so all of them were taken as needed"
            )
        return needs

    def is_no_need(self, text: str) -> bool:
        if text in self._names:
            return False
        if undecided := _UNDECIDED.fullmatch(text.strip("()")):
            self._builder.warn(f"{quoted(text)} is a need not yet decided, so it was left out")
        return bool(undecided) or is_nothing(text)

    def _tokens(self, cell: str) -> list[_Token]:
        """Each of the table's own names is one token, whatever marks or words it holds."""
        found = list(_TOKEN.finditer(cell))
        tokens: list[_Token] = []
        index = 0
        while index < len(found):
            self._builder.step()
            first = found[index]
            ahead = found[index : index + _MOST_WORDS] if first[0] in self._first_words else []
            while ahead and one_line(cell[first.start() : ahead[-1].end()]) not in self._names:
                ahead.pop()
            kind = "name" if ahead else _LINKS.get(first[0].lower(), first.lastgroup or "")
            # A full stop after a name or a code ends a sentence, unlike that of St. Ives.
            if first[0] == "." and tokens and self._ends_name(cell, tokens[-1]):
                kind = "comma"
            tokens.append(_Token(kind, first.start(), (ahead or [first])[-1].end()))
            index += len(ahead) or 1
        return tokens

    def _ends_name(self, cell: str, token: _Token) -> bool:
        is_code = self._has_prose and cell[token.end - 1].isdecimal()
        return is_code or token.kind in ("name", "close")

    def _without_remarks(self, cell: str, tokens: list[_Token]) -> list[_Token]:
        """Brackets straight after a name hold a remark, as in `A (grade C)`. Others group."""
        kept: list[_Token] = []
        remark: list[_Token] = []
        depth, in_words = 0, False
        for index, token in enumerate(tokens):
            follows_name = kept and self._ends_name(cell, kept[-1])
            goes_on = index + 1 < len(tokens) and tokens[index + 1].kind in ("and", "or")
            if depth or (token.kind == "open" and follows_name and not goes_on):
                remark.append(token)
                depth += (token.kind == "open") - (token.kind == "close")
                if not depth or index + 1 == len(tokens):
                    if any(each.kind == "name" for each in remark):
                        self._builder.warn(f"{quoted(_text(cell, remark))} was taken as a remark")
                    remark = []
                    kept.append(token._replace(kind="comma"))
            elif token.kind == "open" and kept and kept[-1].kind == "word":
                in_words = True  # Data Structures (CS 101) is one phrase.
                kept.append(token._replace(kind="word"))
            elif token.kind == "close" and in_words:
                in_words = False
                kept.append(token._replace(kind="word"))
            else:
                kept.append(token)
        return kept

    def _clauses(self, cell: str, tokens: list[_Token]) -> Iterator[list[_Token]]:
        for clause in _split(tokens, "comma"):
            kinds = [token.kind for token in clause]
            colon = kinds.index("stop") if "stop" in kinds else len(kinds)
            # A label, as in `Prerequisite: A`.
            if 0 < colon < len(kinds) - 1 and cell[clause[colon].start] == ":":
                label = _text(cell, clause[:colon])
                if "name" not in kinds[:colon]:
                    if not means_needs(label) and not _ONE_OF.search(label):
                        self._builder.warn(f"what follows {quoted(label)} was taken as needed")
                    clause, kinds = clause[colon + 1 :], kinds[colon + 1 :]
            if "name" in kinds or "or" in kinds:
                yield from _split(clause, "open", "close", "stop")
            else:
                yield clause

    def _in_phrase(self, cell: str, phrase: list[_Token], previous: str) -> list[str]:
        while phrase and phrase[-1].kind == "stop":
            phrase = phrase[:-1]
        text = _text(cell, phrase)
        found = [_text(cell, [token]) for token in phrase if token.kind == "name"]
        if not found and self.is_no_need(text):
            return []
        if not found and self._is_numbered and not text.isdecimal():
            if link := _PLANNED_LINK.fullmatch(text):
                self._builder.warn(f"{quoted(text)} was read as {quoted(link[1])}")
                return [link[1]]
            self._builder.warn(f"{quoted(text)} is no row's number, so it became a node")
            return [text]
        if not found:
            if self._has_prose and _NUMBER_AT_END.match(text) and _NUMBER_AT_END.search(previous):
                return [_NUMBER_AT_END.sub("", previous) + text]  # CS 101 and 102.
            return [text]
        others = (_text(cell, [token]) for token in phrase if token.kind != "name")
        if all(map(_FILLER.fullmatch, others)):
            return found
        if not self._has_prose or any(token.kind == "slash" for token in phrase):
            return [text]
        self._builder.warn(f"{quoted(text)} was read as {listed([quoted(n) for n in found])}")
        return found


def _split(tokens: list[_Token], *kinds: str) -> list[list[_Token]]:
    parts: list[list[_Token]] = [[]]
    for token in tokens:
        if token.kind in kinds:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _text(cell: str, tokens: list[_Token]) -> str:
    return one_line(cell[tokens[0].start : tokens[-1].end]) if tokens else ""
