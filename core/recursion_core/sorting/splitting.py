"""Dividing a typed or pasted list into its items."""

import re
from typing import NamedTuple

from recursion_core.sorting.numbers import is_number

_ASSIGNMENT = re.compile(r"^\w+\s*=\s*(?=[\[({])")
_BRACKETS = {"[": "]", "(": ")", "{": "}"}
# A quote opens only where an item starts and closes only where one ends, unlike O'Brien's.
_QUOTED = re.compile(
    r"""(?<![^\s,;])(?:"([^"\n]*)"|'([^'\n]*)'|[“„]([^“„”\n]*)[”“]|‘([^‘’\n]*)’)(?![^\s,;])"""
)
_SEPARATORS = re.compile(r"[,;\t\n]")
_AROUND_NUMBERS = re.compile(r"[ ;|\t\n\[\](){}]+|,(?!\d)|(?<!\d),")
_SEPARATING_COMMA = re.compile(r",(?!\d)|(?<!\d),")
_THOUSANDS = re.compile(r"[^,\d]*[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_WIDE_COMMAS = str.maketrans("，、；،؛", ",,;,;")


class Pieces(NamedTuple):
    texts: list[str]
    note: str = ""


def is_bracketed(text: str) -> bool:
    return _unwrapped(text) != text.strip()


def split_items(text: str) -> Pieces:
    inside = _unwrapped(text.translate(_WIDE_COMMAS))
    return _split_numbers(inside, is_bracketed(text)) or Pieces(_split_words(inside))


def _unwrapped(text: str) -> str:
    """The inside of `[1, 2]` or `items = [1, 2];`."""
    inside = _ASSIGNMENT.sub("", text.strip()).removesuffix(";")
    return inside[1:-1] if inside and _BRACKETS.get(inside[0]) == inside[-1] else text.strip()


def _split_numbers(text: str, is_list: bool) -> Pieces | None:
    pieces = [piece for piece in _AROUND_NUMBERS.split(text) if piece]
    with_commas = [piece for piece in pieces if "," in piece]
    if _SEPARATING_COMMA.search(text) and ";" not in text:
        commas_inside = all(_THOUSANDS.fullmatch(piece) for piece in with_commas)
    else:
        commas_inside = len(pieces) > 1
    if commas_inside and all(map(is_number, pieces)):
        return Pieces(pieces)
    parts = [part for piece in pieces for part in piece.replace(",", " ").split()]
    if not all(map(is_number, parts)):
        return None
    doubtful = not is_list and any(map(is_number, with_commas))
    advice = "Commas were read as separating items; write 1,5; 2,25 for decimal commas."
    return Pieces(parts, advice if doubtful else "")


def _split_words(text: str) -> list[str]:
    """Spaces separate words only when nothing else does, so that New York can be one item."""
    outside = _QUOTED.sub("_", text)
    if ";" in outside or "\t" in outside:
        separators = re.compile(r"[;\t\n]" if ";" in outside else r"[,\t\n]")
    else:
        separators = _SEPARATORS if _SEPARATORS.search(outside) else re.compile(r"\s")
    items: list[str] = []
    start = 0
    for quote in [*_QUOTED.finditer(text), None]:
        for piece in separators.split(text[start : quote.start() if quote else None]):
            parts = piece.strip(" ,").split()
            items += parts if all(map(is_number, parts)) else [" ".join(parts)]
        if quote:
            items.append(quote[quote.lastindex or 0])
            start = quote.end()
    return items
