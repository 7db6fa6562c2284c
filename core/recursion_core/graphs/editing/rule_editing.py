"""Small changes to typed rules and arrows that leave every other character where it was."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from recursion_core.graphs.formats.rule_syntax import Token, in_quotes, spelled
from recursion_core.graphs.formats.rules import Line, Link, parse, uses_commas
from recursion_core.progress import Progress, paced

_FORWARD_ARROW = re.compile(r"(?<!<)(?<!<-) *(?:-+>|=>|[→⟶⇒]) *")
_REST_OF_LINE = re.compile(r"[^\S\n]*+(;[^\S\n]*+)?(\n|\Z)?")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class RuleText:
    def __init__(self, text: str, progress: Progress) -> None:
        self.text = text
        self._progress = progress
        self._commas = uses_commas(text)
        lines = list(parse(text, progress))
        self._lines = [line for line in lines if line.links]
        self._labels = [line for line in lines if not line.links]

    def changed(self, change: Callable[["RuleText"], str], nodes: Iterable[str]) -> str:
        """The text after a change, with a rule for each of `nodes` that is no longer mentioned."""
        text = change(self)
        if self._commas and not uses_commas(text):
            # The last comma has gone, and with it what held “object code” together.
            loose = (name for name in self._names() if name.kind == "word" and " " in name.text)
            safe = self._spliced(_Splice(n.start, n.end, in_quotes(n.text)) for n in loose)
            text = change(RuleText(safe, self._progress))
        links = (link for line in parse(text, self._progress) for link in line.links)
        mentioned = {name.text for link in links for name in link.needers + link.needs}
        return _appended(
            text,
            [f"{spelled(node)}:" for node in paced(nodes, self._progress) if node not in mentioned],
        )

    def renamed(self, old: str, new: str) -> str:
        places = (name for name in self._names() if name.text == old)
        splices = {_Splice(name.start, name.end, self._spelled(new)) for name in places}
        return self._spliced([*splices, *self._label_removals(old)])

    def with_edge(self, needer: str, needed: str) -> str:
        links = (link for line in self._paced_lines() for link in line.links)
        own = [link for link in links if needer in _texts(link.needers)]
        if own and _is_rule(own[-1]) and len(own[-1].needers) == 1:
            end = (own[-1].needs or [own[-1].sign])[-1].end
            gap = ", " if self._commas and own[-1].needs else " "
            return self._spliced([_Splice(end, end, gap + self._spelled(needed))])
        last = self._lines[-1]
        sign = ": " if _is_rule(last.links[0]) else self._arrow(last)
        return _appended(self.text, [self._spelled(needer) + sign + self._spelled(needed)])

    def without_edge(self, needer: str, needed: str) -> str:
        def cut(link: Link) -> list[Link]:
            holds_edge = needer in _texts(link.needers) and needed in _texts(link.needs)
            if not holds_edge or not link.is_directed:
                return [link]
            own = [name for name in link.needers if name.text == needer]
            others = link._replace(needers=_dropping(link.needers, needer))
            return [others, Link(own, _dropping(link.needs, needed), link.sign)]

        return self._spliced(self._rewrites(cut))

    def without_node(self, node: str) -> str:
        def cut(link: Link) -> list[Link]:
            return [Link(_dropping(link.needers, node), _dropping(link.needs, node), link.sign)]

        return self._spliced([*self._rewrites(cut), *self._label_removals(node)])

    def flipped(self) -> str:
        def flip(link: Link) -> Link:
            return Link(link.needs, link.needers, link.sign) if link.needs else link

        return self._spliced(
            self._rewrite(line, [flip(link) for link in reversed(line.links)])
            for line in self._paced_lines()
        )

    def _paced_lines(self) -> Iterator[Line]:
        return paced(self._lines, self._progress)

    def _names(self) -> Iterator[Token]:
        for line in self._paced_lines():
            yield from {name: None for link in line.links for name in link.needers + link.needs}

    def _spelled(self, name: str) -> str:
        words = name.split(" ")
        can_stay_bare = self._commas and all(spelled(word) == word for word in words)
        return name if can_stay_bare else spelled(name)

    def _label_removals(self, node: str) -> Iterator[_Splice]:
        for name, label in (line.tokens for line in self._labels):
            if name.text == node:
                yield self._removal(name.start - len("# "), label.end)

    def _rewrites(self, change: Callable[[Link], list[Link]]) -> Iterator[_Splice]:
        for line in self._paced_lines():
            links = [new for link in line.links for new in change(link)]
            if links != line.links:
                yield self._rewrite(line, links)

    def _rewrite(self, line: Line, links: list[Link]) -> _Splice:
        start, end = line.tokens[0].start, line.tokens[-1].end
        kept = [link for link in links if link.needers and (link.needs or _is_rule(link))]
        if not kept:
            return self._removal(start, end)
        parts = list(self._rules(line, kept) if _is_rule(kept[0]) else self._chains(line, kept))
        indent = self._line_before(start)
        return _Splice(start, end, ("\n" + indent * indent.isspace()).join(parts))

    def _rules(self, line: Line, links: list[Link]) -> Iterator[str]:
        [old] = line.links
        colon = self.text[old.needers[-1].end : old.sign.end]
        gap = self.text[old.sign.end : old.needs[0].start] if old.needs else ""
        for link in links:
            needs = (gap or " ") + self._group(line, link.needs) if link.needs else ""
            yield self._group(line, link.needers) + colon + needs

    def _chains(self, line: Line, links: list[Link]) -> Iterator[str]:
        arrow, chain = self._arrow(line), ""
        reached: list[Token] = []
        for link in links:
            if link.needers != reached or len(reached) == 2:
                yield from [chain] if chain else []
                chain = self._group(line, link.needers)
            chain += (arrow if link.is_directed else " -- ") + self._group(line, link.needs)
            reached = link.needs
        yield chain

    def _arrow(self, line: Line) -> str:
        typed = _FORWARD_ARROW.search(self.text, line.tokens[0].end, line.tokens[-1].start)
        return typed[0] if typed else " -> "

    def _group(self, line: Line, names: list[Token]) -> str:
        """The names as typed, each after the spaces, commas and continuations it had before it."""
        parts = [self.text[names[0].start : names[0].end]]
        for name in names[1:]:
            index = bisect_left(line.tokens, name.start, key=lambda token: token.start) - 1
            index -= line.tokens[index].kind == "comma"
            parts.append(self.text[line.tokens[index].end : name.end])
        return "".join(parts)

    def _line_before(self, position: int) -> str:
        return self.text[self.text.rfind("\n", 0, position) + 1 : position]

    def _removal(self, start: int, end: int) -> _Splice:
        """Takes the whole line if nothing else is on it."""
        before, rest = self._line_before(start), _REST_OF_LINE.match(self.text, end)
        assert rest  # The pattern can match nothing.
        if rest[2] is not None and not before.strip():
            return _Splice(start - len(before), rest.end(), "")
        return _Splice(start, rest.end() - len(rest[2] or ""), "")

    def _spliced(self, splices: Iterable[_Splice]) -> str:
        parts, position = [], 0
        for start, end, text in sorted(splices):
            parts += [self.text[position:start], text]
            position = end
        return "".join(parts) + self.text[position:]


def _is_rule(link: Link) -> bool:
    return link.sign.kind == "colon"


def _texts(names: list[Token]) -> set[str]:
    return {name.text for name in names}


def _dropping(names: list[Token], unwanted: str) -> list[Token]:
    return [name for name in names if name.text != unwanted]


def _appended(text: str, lines: list[str]) -> str:
    if lines and text and not text.endswith("\n"):
        text += "\n"
    return text + "".join(line + "\n" for line in lines)
