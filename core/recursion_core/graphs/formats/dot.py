"""Graphviz's DOT language, with its whole grammar."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lark import Lark, Token, UnexpectedToken
from msgspec import Struct

from recursion_core.graphs.formats.labels import exact_names, without_entities
from recursion_core.graphs.formats.reading import MAX_NAME_LENGTH, Builder, Reading
from recursion_core.progress import paced
from recursion_core.text_files import LineError
from recursion_core.words import one_line, quoted

_GRAMMAR = """
    start: _STRICT? (GRAPH | DIGRAPH) [id] body
    body: _OPEN (statement _SEMICOLON?)* _CLOSE
    ?statement: end (LINK end)* [attributes]      -> chain
              | (GRAPH | NODE | EDGE) attributes  -> defaults
              | id _EQUALS id                     -> setting
    ?end: nodes | subgraph
    nodes: node (_COMMA node)*
    node: id (_COLON id (_COLON id)?)?
    subgraph: [_SUBGRAPH [id]] body
    attributes: (_LEFT (id _EQUALS id (_COMMA | _SEMICOLON)?)* _RIGHT)+
    ?id: NAME | HTML | STRING | STRING (_PLUS STRING)+ -> joined
    %declare _STRICT GRAPH DIGRAPH NODE EDGE _SUBGRAPH LINK NAME HTML STRING
    %declare _OPEN _CLOSE _LEFT _RIGHT _SEMICOLON _COMMA _COLON _EQUALS _PLUS
"""
_FIXED = {
    **{"strict": "_STRICT", "subgraph": "_SUBGRAPH", "graph": "GRAPH", "digraph": "DIGRAPH"},
    **{"node": "NODE", "edge": "EDGE", "->": "LINK", "--": "LINK", "+": "_PLUS"},
    **{"{": "_OPEN", "}": "_CLOSE", "[": "_LEFT", "]": "_RIGHT", "=": "_EQUALS"},
    **{";": "_SEMICOLON", ",": "_COMMA", ":": "_COLON"},
}
_TOKEN = re.compile(
    r"""(?:\s++|//[^\n]*+|\#[^\n]*+|/\*.*?\*/)*+(?:
        (?P<STRING>"(?:[^"\\]++|\\.)*+")
      | (?P<NAME>(?:[A-Za-z_]|[^\x00-\x7f\s])(?:\w++|[^\x00-\x7f\s])*+|-?(?:\.\d++|\d++(?:\.\d*+)?))
      | (?P<other>->|--|/\*|.|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_RUNS_ON = re.compile(r"[A-Za-z_][\w.]*|\.\d+|-\d+")
_ANGLE = re.compile("[<>]")
_TAG = re.compile(r"<[^<>]*>")
_INLINE_TAG = re.compile(r"</?(?:[bius]|font|su[bp])\b[^<>]*>", re.IGNORECASE)
_RECORD_SYNTAX = re.compile(r"(?<!\\)(?:<[^<>]*>|[{}|])")
_UNCLOSED = {'"': "a quotation mark", "/*": "a comment"}


Attributes = dict[str, Token]
# The nodes at one end of a link, as stretches of the list of all mentions.
End = list[range]


class _Subgraph(Struct):
    """One that is opened again keeps what it had. Its name counts only within its parent."""

    nodes: End = []
    inner: dict[str, "_Subgraph"] = {}


class _Scope(Struct):
    """What lies between a pair of braces."""

    first_mention: int
    line: int
    defaults: dict[str, Attributes]
    subgraph: _Subgraph


def read_dot(builder: Builder) -> Reading:
    _Reader(builder).read()
    return builder.finish("dot", "Read as Graphviz DOT, in which “a -> b” means that a needs b.")


class _Reader:
    """Lark calls the method named after a rule of the grammar as soon as the rule is complete."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._exact_names = exact_names(builder.text, "//")
        self._mentions: list[str] = []
        self._scopes = [_Scope(0, 1, {"NODE": {}, "EDGE": {}, "GRAPH": {}}, _Subgraph())]
        self._last_subgraph = _Subgraph()
        self._coming: str | None = None  # The name between “subgraph” and its brace.
        self._looks: dict[str, Attributes] = {}
        self._link = ""

    def read(self) -> None:
        parser = Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=self).parse_interactive(
            ""
        )
        tokens = _tokens(self._builder)
        for token in tokens:
            line = self._builder.line
            try:
                parser.feed_token(token)
            except UnexpectedToken:
                raise LineError(line, f"{quoted(token)} does not belong here in DOT") from None
            self._builder.line = line
            self._after(token)
            if token.type == "_CLOSE" and len(self._scopes) == 1:
                break
        else:
            if len(self._scopes) > 1:
                raise LineError(self._scopes[-1].line, "a brace is opened and never closed")
            raise self._builder.error("DOT needs a graph, as in digraph { a -> b }")
        self._check_rest(tokens)
        for name, look in paced(self._looks.items(), self._builder.progress):
            if "label" in look:
                self._builder.labels[name] = _label(look, name)

    def _after(self, token: Token) -> None:
        if token.type == "_OPEN":
            outer, subgraph = self._scopes[-1], _Subgraph()
            if self._coming:
                subgraph = outer.subgraph.inner.setdefault(self._coming, subgraph)
            self._coming, line = None, self._builder.line
            self._scopes.append(_Scope(len(self._mentions), line, dict(outer.defaults), subgraph))
            self._builder.check_nesting(len(self._scopes) - 1, "braces")
        elif token.type == "_CLOSE":
            scope = self._scopes.pop()
            self._last_subgraph = scope.subgraph
            if body := range(scope.first_mention, len(self._mentions)):
                scope.subgraph.nodes.append(body)
        elif token.type == "_SUBGRAPH":
            self._coming = ""
        elif self._coming is not None and token.type != "_PLUS":
            self._coming += token
        elif token.type in ("GRAPH", "DIGRAPH") and not self._link:
            self._link = "->" if token.type == "DIGRAPH" else "--"

    def _check_rest(self, tokens: Iterator[Token]) -> None:
        extra = next((token for token in tokens if token.type != "_SEMICOLON"), None)
        if extra is None:
            return
        if extra.type not in ("_STRICT", "GRAPH", "DIGRAPH"):
            raise self._builder.error(f"{quoted(extra)} follows the graph's closing brace")
        self._builder.warn("another graph starts here, and only the first was read")

    def joined(self, parts: list[Token]) -> Token:
        return parts[0].update(value="".join(parts))

    def node(self, parts: list[Token]) -> int:
        written = str(parts[0])
        name = self._exact_names.get(written, written)
        self._builder.mention(name)
        self._looks.setdefault(name, self._scopes[-1].defaults["NODE"])
        self._mentions.append(name)
        return len(self._mentions) - 1

    def nodes(self, mentions: list[int]) -> range:
        return range(mentions[0], mentions[-1] + 1)

    def body(self, _: object) -> End:
        return self._last_subgraph.nodes

    def subgraph(self, parts: list[Any]) -> End:
        nodes: End = parts[-1]
        return nodes

    def attributes(self, parts: list[Token]) -> Attributes:
        pairs = zip(map(str, parts[::2]), parts[1::2], strict=True)
        return {key: value for key, value in pairs if key in ("label", "shape", "dir")}

    def defaults(self, parts: list[Any]) -> None:
        kind, attributes = parts
        defaults = self._scopes[-1].defaults
        defaults[kind.type] = defaults[kind.type] | attributes

    def chain(self, parts: list[Any]) -> None:
        attributes = parts.pop() or {}
        if len(parts) > 1:
            drawn = (self._scopes[-1].defaults["EDGE"] | attributes).get("dir", "forward")
            ends = pairwise(map(self._names, parts[::2]))
            for link, (tails, heads) in zip(parts[1::2], ends, strict=True):
                self._builder.line = link.line
                self._add_link(tails, str(link), heads, drawn)
        elif isinstance(parts[0], range):
            for name in self._names(parts[0]):
                self._looks[name] = self._looks[name] | attributes

    def _names(self, end: range | End) -> list[str]:
        if isinstance(end, range):
            return self._mentions[end.start : end.stop]
        self._builder.count_edges(sum(map(len, end)) // 10)
        return list(dict.fromkeys(self._mentions[index] for stretch in end for index in stretch))

    def _add_link(self, tails: list[str], link: str, heads: list[str], drawn: str) -> None:
        if link == "->" != self._link:
            raise self._builder.error("“->” needs a digraph, but this file starts a plain graph")
        if not tails or not heads:
            return
        if link == "--":
            self._builder.warn_undirected(tails[0], heads[0])
            return
        self._builder.link(tails, heads)
        if drawn in ("back", "both", "none"):
            edge = f"{quoted(tails[0])} needs {quoted(heads[0])}"
            self._builder.warn(f"dir={drawn} changes only how a link is drawn, so {edge}")


def _tokens(builder: Builder) -> Iterator[Token]:
    """Made here, not by lark, because HTML strings nest and no pattern can follow that."""
    text, position, counted_to, line = builder.text, 0, 0, 1
    while match := _TOKEN.match(text, position):
        kind = match.lastgroup or ""
        value, start, position = match[kind], match.start(kind), match.end()
        if not value:
            return
        builder.line = line = line + text.count("\n", counted_to, start)
        builder.step()
        counted_to = start
        if kind == "STRING":
            value = _unquoted(value)
        elif value == "<":
            position = _end_of_html(builder, start)
            kind, value = "HTML", text[start + 1 : position - 1]
        elif value in _UNCLOSED:
            raise builder.error(f"{_UNCLOSED[value]} is never closed")
        elif value.lower() in _FIXED:
            kind = _FIXED[value.lower()]
        elif kind == "other":
            raise builder.error(f"{quoted(value)} cannot stand outside double quotes in DOT")
        elif runs_on := _RUNS_ON.match(text, position):
            whole = quoted(value + runs_on[0])
            builder.warn(f"{whole} is two names in DOT unless it is in double quotes")
        yield Token(kind, value, line=line)


def _unquoted(string: str) -> str:
    """DOT escapes only a quote and a line break. Every other backslash is part of the name."""
    if "\\" not in string:
        return string[1:-1]
    return _ESCAPE.sub(lambda found: {'"': '"', "\n": ""}.get(found[1], found[0]), string[1:-1])


def _end_of_html(builder: Builder, start: int) -> int:
    depth = 0
    for angle in _ANGLE.finditer(builder.text, start):
        builder.step()
        depth += 1 if angle[0] == "<" else -1
        if depth == 0:
            return angle.end()
    raise builder.error("an HTML string is opened with < and never closed")


def _label(look: Attributes, name: str) -> str:
    text = str(look["label"])
    if look["label"].type == "HTML":
        return one_line(html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", text))))
    if look.get("shape") in ("record", "Mrecord"):
        text = _RECORD_SYNTAX.sub(" ", text)
    meanings = {"N": name, "n": " ", "l": " ", "r": " "}
    text = _ESCAPE.sub(lambda escape: meanings.get(escape[1], escape[1]), text[:MAX_NAME_LENGTH])
    return without_entities(one_line(text), "&")
