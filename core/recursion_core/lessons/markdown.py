"""A slide's Markdown as blocks of styled words. HTML stays text, and nothing is fetched."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.lessons.spoken_formulas import spoken

MAX_CELLS = 1000  # In the tables of one text.
PAUSE = ". . ."  # A paragraph of this holds back what follows for one press.
_MARKUP = re.compile(r"[$*_`~\[\\&]")
_STYLES = {"strong": "bold", "em": "italic", "s": "struck", "link": "linked"}


class Span(Struct, frozen=True):
    text: str  # "\n" alone is a line break.
    bold: bool = False
    italic: bool = False
    struck: bool = False
    linked: bool = False
    code: bool = False
    formula: bool = False  # Then the text is LaTeX.


Spans = tuple[Span, ...]


class Paragraph(Struct, frozen=True):
    spans: Spans
    level: int = 0  # Of a heading, from 1.


class Displayed(Struct, frozen=True):
    latex: str


class Code(Struct, frozen=True):
    # Each line's pieces, with their kinds: "keyword", "name", "string", "number", "comment" or "".
    lines: tuple[tuple[tuple[str, str], ...], ...]


class Table(Struct, frozen=True):
    rows: tuple[tuple[Spans, ...], ...]  # The first is the header.
    aligns: tuple[str, ...]  # "left", "center" or "right".


class Image(Struct, frozen=True):
    name: str
    description: str


class Item(Struct, frozen=True):
    number: int | None  # None for a bullet.
    blocks: "Blocks"


class Quote(Struct, frozen=True):
    blocks: "Blocks"


class Rule(Struct, frozen=True):
    pass


Block = Paragraph | Displayed | Code | Table | Image | Item | Quote | Rule
Blocks = tuple[Block, ...]


@cache
def parser() -> Any:
    from markdown_it import MarkdownIt  # It would slow the launch.
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    made = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # As in Pandoc, so that "$5 or $10" is not a formula.
    strict = {"allow_space": False, "allow_digits": False, "allow_labels": False}
    return made.use(dollarmath_plugin, double_inline=True, **strict)


def parse(text: str) -> Blocks:
    return _read_all(parser().parse(text), _blocks, text)


def parse_line(text: str) -> Blocks:
    """For a heading or a choice, where "1." or "> 3" begins no list and no quotation."""
    return _read_all(parser().parseInline(" ".join(text.split())), _paragraphs, text)


def _read_all(tokens: list[Any], read: Callable[[Any], Iterable[Block]], text: str) -> Blocks:
    """What is too large or too deeply nested for any slide is shown as it was typed."""
    from markdown_it.tree import SyntaxTreeNode

    if sum(token.type == "td_open" for token in tokens) <= MAX_CELLS:
        with suppress(RecursionError):
            return tuple(read(SyntaxTreeNode(tokens)))
    return (Paragraph((Span(" ".join(text.split())),)),)


def reveals(blocks: Blocks) -> tuple[Blocks, ...]:
    """What each press adds: a bullet, what follows a list, or what follows a pause."""
    groups: list[list[Block]] = [[]]
    for block in blocks:
        is_pause = block == Paragraph((Span(PAUSE),))
        if groups[-1] and (is_pause or isinstance(block, Item) or isinstance(groups[-1][-1], Item)):
            groups.append([])
        if not is_pause:
            groups[-1].append(block)
    return tuple(tuple(group) for group in groups if group)


def walk(blocks: Blocks) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Item | Quote):
            yield from walk(block.blocks)


def image_names(text: str) -> list[str]:
    return list(dict.fromkeys(b.name for b in walk(parse(text)) if isinstance(b, Image)))


def formulas_in(blocks: Blocks) -> Iterator[tuple[str, bool]]:
    """Each one's LaTeX, and whether it is displayed on a line of its own."""
    for block in walk(blocks):
        match block:
            case Displayed(latex):
                yield latex, True
            case Paragraph(spans):
                yield from ((span.text, False) for span in spans if span.formula)
            case Table(rows):
                cells = (cell for row in rows for cell in row)
                yield from ((span.text, False) for cell in cells for span in cell if span.formula)


def plain_text(blocks: Blocks) -> str:
    """For a screen reader, a search or a list."""
    return "\n".join(filter(None, map(_plain, blocks)))


@lru_cache(maxsize=1000)
def plain_line(text: str) -> str:
    return plain_text(parse_line(text)) if _MARKUP.search(text) else text


def _plain(block: Block) -> str:
    match block:
        case Paragraph(spans):
            return "".join(spoken(span.text) if span.formula else span.text for span in spans)
        case Displayed(latex):
            return spoken(latex)
        case Code(lines):
            return "\n".join("".join(text for text, _ in line) for line in lines)
        case Table(rows):
            return "\n".join(" | ".join(_plain(Paragraph(cell)) for cell in row) for row in rows)
        case Image(name, description):
            return f"Picture: {description or name}"
        case Item(number, blocks):
            return f"{'•' if number is None else f'{number}.'} {plain_text(blocks)}"
        case Quote(blocks):
            return plain_text(blocks)
    return ""


# From the parser's tree


def _blocks(parent: Any) -> Blocks:
    return tuple(block for node in parent.children for block in _read(node))


def _read(node: Any) -> Iterator[Block]:
    match node.type:
        case "paragraph":
            yield from _paragraphs(node)
        case "heading":
            yield from _paragraphs(node, level=int(node.tag[1]))
        case "math_block":
            yield Displayed(node.content.strip())
        case "fence" | "code_block":
            yield _coloured(node.content, node.info)
        case "bullet_list":
            yield from (Item(None, _blocks(item)) for item in node.children)
        case "ordered_list":
            numbered = enumerate(node.children, node.attrs.get("start", 1))
            yield from (Item(number, _blocks(item)) for number, item in numbered)
        case "blockquote":
            yield Quote(_blocks(node))
        case "table":
            rows = [row.children for part in node.children for row in part.children]
            aligns = (cell.attrs.get("style", "left").split(":")[-1] for cell in rows[0])
            yield Table(tuple(tuple(map(_cell, row)) for row in rows), tuple(aligns))
        case "hr":
            yield Rule()


def _paragraphs(node: Any, level: int = 0) -> Iterator[Block]:
    """An image or a displayed formula parts the words before it from those after."""
    spans: list[Span] = []
    for piece in (*_pieces(node, Span("")), None):
        if isinstance(piece, Span):
            spans.append(piece)
            continue
        if any(span.text.strip() for span in spans):
            yield Paragraph(tuple(spans), level)
        spans = []
        if piece:
            yield piece


def _cell(node: Any) -> Spans:
    def in_line(piece: Span | Displayed | Image) -> Span:
        if isinstance(piece, Displayed):
            return Span(piece.latex, formula=True)
        return piece if isinstance(piece, Span) else Span(piece.description or piece.name)

    return tuple(map(in_line, _pieces(node, Span(""))))


def _pieces(parent: Any, style: Span) -> Iterator[Span | Displayed | Image]:
    for node in parent.children:
        match node.type:
            case "text" if node.content:
                yield replace(style, text=node.content)
            case "softbreak" | "hardbreak":
                yield replace(style, text=" " if node.type == "softbreak" else "\n")
            case "code_inline":
                yield replace(style, text=node.content, code=True)
            case "math_inline":
                yield replace(style, text=node.content, formula=True)
            case "math_inline_double":
                yield Displayed(node.content.strip())
            case "image":
                yield Image(unquote(node.attrs["src"]), node.content)
            case kind if kind in _STYLES:
                yield from _pieces(node, replace(style, **{_STYLES[kind]: True}))
            case _:
                yield from _pieces(node, style)


def _coloured(source: str, language: str) -> Code:
    from pygments import token
    from pygments.lexers import TextLexer, get_lexer_by_name
    from pygments.util import ClassNotFound

    kinds: Sequence[tuple[Any, str]] = (
        (token.Comment.Preproc, "keyword"),
        (token.Comment, "comment"),
        (token.Keyword, "keyword"),
        (token.Operator.Word, "keyword"),
        (token.Name.Function, "name"),
        (token.Name.Class, "name"),
        (token.String, "string"),
        (token.Number, "number"),
    )
    try:
        lexer = get_lexer_by_name(re.split(r"[\s,}]", language.strip("{. ").lower())[0])
    except ClassNotFound:
        lexer = TextLexer()
    lines: list[list[tuple[str, str]]] = [[]]
    for found, text in lexer.get_tokens(source.expandtabs(4)):
        kind = next((name for family, name in kinds if found in family), "")
        for place, piece in enumerate(text.split("\n")):
            if place:
                lines.append([])
            if piece:
                lines[-1].append((piece, kind))
    return Code(tuple(map(tuple, lines[:-1] or lines)))
