"""Mermaid flowcharts, alone or inside Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recursion_core.graphs.formats.labels import exact_names, without_entities
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.text_files import LineError, line_at
from recursion_core.words import one_line, quoted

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
_GAP = re.compile(r"(?:[\s;]++|%%\{(?s:.{0,5000}?)\}%%|%%.*+)*+")
_NO_EDGES = re.compile(
    r"""(?:classDef|class|style|linkStyle|click|direction)[ \t]++(?![-=&~])(?:"[^"\n]*+"|[^;\n])*+
      | acc(?:Title|Descr)[ \t]*+(?::.*+|\{[^{}]*+\})""",
    re.VERBOSE,
)
_SUBGRAPH = re.compile(
    r'subgraph(?![^\s;])[ \t]*+(?:([^\s;\["]++)(?=[ \t]*+[\[;\n]))?(?:"[^"]*+"|[^;\n])*+'
)
_SUBGRAPH_ANYWHERE = re.compile(rf"(?:^|;)[ \t]*+{_SUBGRAPH.pattern}", re.MULTILINE)
_END = re.compile(r"end(?=[ \t]*+(?:[;\n]|%%|\Z))")
_IDENTIFIER = re.compile(
    r"""\s*+((?!&)(?:\w++|[^\s\[\](){}<>|;"=~@:%-]|-(?![->.])|=(?!=)|:(?!::)|%(?!%)|@(?!\{))++)"""
)
_CLOSERS = {
    **{"(((": r"\)\)\)", "((": r"\)\)", "([": r"\]\)", "[[": r"\]\]", "[(": r"\)\]"},
    **{"[/": r"[/\\]?\]", "[\\": r"[/\\]?\]", "{{": r"\}\}", "(": r"\)", "[": r"\]", "{": r"\}"},
    ">": r"\]",
}
_OPENER = re.compile(r"[ \t]*+(" + "|".join(map(re.escape, _CLOSERS)) + ")")
_SHAPE_TEXT = {
    # Text with an arrow or a line break may hold no bracket, or an unclosed one would go unseen.
    opener: re.compile(
        rf'\s*+"([^"]*+)"\s*+{closer}|((?:(?!-->).)*?){closer}|([^\[\](){{}}"]*?){closer}'
    )
    for opener, closer in _CLOSERS.items()
}
_PROPERTIES = re.compile(r'@\{((?:"[^"]*+"|[^"}])*+)\}')
_LABEL_PROPERTY = re.compile(r"""\blabel\s*+:\s*+(?:"([^"]*)"|'([^']*)'|([^,\n]*))""")
_CLASS = re.compile(r":::(?:\w|-(?![->.]))+")
_AND = re.compile(r"[ \t]*+&")
_LINK = re.compile(
    r"""\s*+(?:(?P<name>\w++)@)?(?P<tail>[<xo])?(?:
        (?P<plain>-{2,}+[>xo]|-{3,}+|={2,}+[>xo]|={3,}+|-?\.++-[>xo]?|~{3,}+)
      | --(?>"[^"]*+"|.){1,1000}?(?P<thin>-{2,}+[>xo]|-{3,}+)
      | ==(?>"[^"]*+"|.){1,1000}?(?P<thick>={2,}+[>xo]|={3,}+)
      | -\.(?>"[^"]*+"|.){1,1000}?(?P<dotted>(?<!\.)\.++-[>xo]?)
    )(?:[ \t]*+\|(?:"[^"]*+"|[^|\n]|\n(?![^|\n]*+(?<=[>-])\|))*+\|)?""",
    re.VERBOSE,
)
_STATEMENT_END = re.compile(r"[^\S\n]*+(?:[;\n]|(?=%%)|\Z)")
_LINE_BREAK = re.compile(r"<br\s*/?>|\bfa[bklrs]?:fa-[\w-]+", re.IGNORECASE)


def read_mermaid(builder: Builder) -> Reading:
    text = builder.text
    blocks = [(0, len(text))] if MERMAID_HEADER.match(text) else list(_fenced_blocks(builder))
    charts = [
        (header.end(), end)
        for start, end in blocks
        if (header := MERMAID_HEADER.match(text, start, end))
    ]
    if not charts:
        start = blocks[0][0] if blocks else 0
        if other := MERMAID_OTHER_DIAGRAM.match(text, start):
            cause = f"this is a Mermaid {other[1]}, and only flowcharts can be read"
            raise LineError(line_at(text, other.start(1)), cause)
        cause = "no Mermaid flowchart was found; one starts with a line such as “graph TD”"
        raise LineError(line_at(text, start), cause)
    _Flowchart(builder, *charts[0]).read()
    if len(charts) > 1:
        builder.line = line_at(text, charts[1][0])
        builder.warn("another flowchart starts here, and only the first was read")
    note = "Read as a Mermaid flowchart, in which “a --> b” means that a needs b."
    return builder.finish("mermaid", note)


def _fenced_blocks(builder: Builder) -> Iterator[tuple[int, int]]:
    text, end = builder.text, 0
    while fence := MERMAID_FENCE.search(text, end):
        builder.step()
        closing = re.compile(rf"^[ \t]*+{fence[1]}", re.MULTILINE).search(text, fence.end())
        end = closing.start() if closing else len(text)
        yield fence.end(), end


class _Subgraph(NamedTuple):
    name: str | None
    line: int
    mentions: list[str]


class _Flowchart:
    def __init__(self, builder: Builder, start: int, end: int) -> None:
        self._builder = builder
        self._text, self._position, self._end = builder.text, start, end
        self._exact_names = exact_names(builder.text[start:end], "%%")
        self._link_names: set[str] = set()
        # A link may lead to a subgraph that comes later, so those links wait for the end.
        named = _SUBGRAPH_ANYWHERE.finditer(builder.text, start, end)
        self._members: dict[str, list[str]] = {found[1]: [] for found in named if found[1]}
        self._waiting: list[tuple[list[str], list[str], int]] = []
        self._open: list[_Subgraph] = []
        self._placed: set[str] = set()
        builder.line = line_at(builder.text, start)

    def read(self) -> None:
        while self._take(_GAP) and self._position < self._end:
            self._builder.step()
            if start := self._take(_SUBGRAPH):
                self._open.append(_Subgraph(start[1], self._builder.line, []))
                self._builder.check_nesting(len(self._open), "subgraphs")
            elif self._take(_END):
                self._close_subgraph()
            elif not self._take(_NO_EDGES):
                self._read_chain()
        if self._open:
            raise LineError(self._open[-1].line, "this subgraph has no “end”")
        self._link_subgraphs()

    def _close_subgraph(self) -> None:
        """As in Mermaid, a node belongs to the first subgraph to end that mentions it."""
        if not self._open:
            raise self._builder.error("“end” closes no subgraph")
        name, _, mentions = self._open.pop()
        members = [each for each in mentions if each not in self._placed and each != name]
        self._placed.update(members)
        if members:
            name = name or f"subgraph at {self._position}"
            self._members.setdefault(name, []).extend(dict.fromkeys(members))
            if self._open:
                self._open[-1].mentions.append(name)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._position, self._end)
        if match:
            self._builder.line += self._text.count("\n", self._position, match.end())
            self._position = match.end()
        return match

    def _read_chain(self) -> None:
        tails = self._read_nodes()
        while link := self._take(_LINK):
            heads = self._read_nodes()
            self._add_link(tails, link, heads)
            tails = heads
        if not self._take(_STATEMENT_END):
            raise self._unexpected("a link such as -->")

    def _read_nodes(self) -> list[str]:
        names = self._read_node()
        while self._take(_AND):
            names += self._read_node()
        return names

    def _read_node(self) -> list[str]:
        identifier = self._take(_IDENTIFIER)
        if not identifier:
            raise self._unexpected("a node")
        label = self._read_label()
        if identifier[1] in self._link_names:
            return []
        name = self._exact_names.get(identifier[1], identifier[1])
        if name not in self._members:
            self._builder.mention(name)
        if self._open:
            self._open[-1].mentions.append(name)
        if label is not None:
            plain = label[1:-1].replace("**", "") if label[:1] == "`" == label[-1:] else label
            self._builder.labels[name] = without_entities(
                one_line(_LINE_BREAK.sub(" ", plain)), "#"
            )
        return [name]

    def _read_label(self) -> str | None:
        label = None
        if opener := self._take(_OPENER):
            inside = self._take(_SHAPE_TEXT[opener[1]])
            if not inside:
                raise self._builder.error(f"{quoted(opener[1])} is never closed")
            label = inside[inside.lastindex or 0]
        self._take(_CLASS)
        properties = self._take(_PROPERTIES)
        if properties and (given := _LABEL_PROPERTY.search(properties[1])):
            label = given[given.lastindex or 0]
        return label

    def _add_link(self, tails: list[str], link: re.Match[str], heads: list[str]) -> None:
        if link["name"]:
            self._link_names.add(link["name"])
        tip = (link["plain"] or link["thin"] or link["thick"] or link["dotted"])[-1]
        # A link of tildes is invisible: it only moves nodes about.
        if tip == "~" or not tails or not heads:
            return
        if tip not in ">xo" or link["tail"] == tip:
            self._builder.warn_undirected(tails[0], heads[0])
            return
        self._link(tails, heads)
        if link["tail"]:
            self._link(heads, tails)
            both = f"{quoted(tails[0])} and {quoted(heads[0])}"
            self._builder.warn(f"this link points both ways, so {both} need each other")

    def _link(self, tails: list[str], heads: list[str]) -> None:
        if any(name in self._members for name in tails + heads):
            self._waiting.append((tails, heads, self._builder.line))
        else:
            self._builder.link(tails, heads)

    def _link_subgraphs(self) -> None:
        for tails, heads, line in self._waiting:
            self._builder.line = line
            needers, needs = self._nodes_in(tails), self._nodes_in(heads)
            # In a link between a node and its own subgraph, the subgraph is the other nodes.
            inner = set(needers) & set(needs)
            if len(needers) > len(needs):
                needers = [name for name in needers if name not in inner]
            else:
                needs = [name for name in needs if name not in inner]
            self._builder.link(needers, needs)
            if whole := next((name for name in tails + heads if self._members.get(name)), None):
                self._builder.warn(f"the subgraph {quoted(whole)} was read as every node in it")

    def _nodes_in(self, names: list[str]) -> list[str]:
        """An empty subgraph is drawn as a node, and stays one."""
        reached, seen = list(names), set(names)
        for name in reached:
            self._builder.step()
            inside = [member for member in self._members.get(name, ()) if member not in seen]
            seen.update(inside)
            reached += inside
        self._builder.count_edges(len(reached) // 10)
        return [name for name in reached if not self._members.get(name)]

    def _unexpected(self, wanted: str) -> LineError:
        rest = self._text[self._position : self._end].partition("\n")[0].strip()
        place = f"at {quoted(rest)}" if rest else "at the end of the line"
        return self._builder.error(f"Mermaid expects {wanted} {place}")
