"""Dividing a typed or pasted list into its items."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from recursion_core.items.numbers import is_number
from recursion_core.progress import Progress, paced
from recursion_core.words import quoted

_ASSIGNMENT = re.compile(r"^\w+\s*=\s*(?=[\[({])")
_BRACKETS = {"[": "]", "(": ")", "{": "}"}
# A quote opens only where an item starts and closes only where one ends, unlike O'Brien's.
_QUOTED = re.compile(
    r"""(?<![^\s,;])(?:"([^"\n]*)"|'([^'\n]*)'|[“„]([^“„”\n]*)[”“]|‘([^‘’\n]*)’)(?![^\s,;])"""
)
_SEPARATORS = re.compile(r"[,;\t\n]")
_AROUND_NUMBERS = re.compile(r"[ ;|\t\n\[\](){}]+|,(?!\d)|(?<!\d),")
_AROUND_AMOUNTS = re.compile(r"[ ;|\t\n\[\]{}]+|,(?!\d)|(?<!\d),")
_IN_BRACKETS = re.compile(r"\(([^()]*+)\)")
_BETWEEN_CELLS = re.compile(r"[;\t\n]|, ")
_SPACED_DIGITS = re.compile(r"\d \d{3}")
_THREE_DIGITS = re.compile(r"[1-9]\d\d(?: [1-9]\d\d)*+")
_SEPARATING_COMMA = re.compile(r",(?:(?!\d)|(?<!\d,))")
_THOUSANDS = re.compile(r"[^,\d]*[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Pieces(NamedTuple):
    texts: list[str]
    note: str = ""


def is_bracketed(text: str) -> bool:
    return _unwrapped(text) != text.strip()


def split_items(text: str, progress: Progress) -> Pieces:
    is_list = is_bracketed(text)
    for wide, plain in zip("，、；،؛", ",,;,;", strict=True):
        text = text.replace(wide, plain)
    inside = _unwrapped(text)
    return (
        _split_spaced_numbers(inside, progress)
        or _split_numbers(inside, is_list, progress)
        or _split_lines_of_words(inside, progress)
        or Pieces(_split_words(inside, progress))
    )


def in_quotes(text: str) -> str:
    return f"“{text}”" if '"' in text else f'"{text}"'


def joined_items(texts: Sequence[str]) -> str:
    """One line that is split into these items again."""
    texts = [in_quotes(text) if ";" in text else text for text in texts]
    return ("; " if any(re.search(r"[\s,]", text) for text in texts) else " ").join(texts)


def _between(separators: re.Pattern[str], text: str, progress: Progress) -> Iterator[str]:
    """Like `split`, which cannot be interrupted, but without the empty pieces."""
    start = 0
    for separator in paced(separators.finditer(text), progress):
        if start < separator.start():
            yield text[start : separator.start()]
        start = separator.end()
    if start < len(text):
        yield text[start:]


def _unwrapped(text: str) -> str:
    """The inside of `[1, 2]` or `items = [1, 2];`."""
    inside = _ASSIGNMENT.sub("", text.strip()).removesuffix(";")
    is_wrapped = inside and _BRACKETS.get(inside[0]) == inside[-1]
    return inside[1:-1] if is_wrapped and not _has_negatives(inside) else text.strip()


def _has_negatives(text: str) -> bool:
    """Whether round brackets are an accountant's: each holds one number, and others follow."""
    insides = _IN_BRACKETS.findall(text)
    if not insides or _IN_BRACKETS.fullmatch(text) or text.count("(") != len(insides):
        return False
    are_pairs = all("," in inside and not _THOUSANDS.fullmatch(inside) for inside in insides)
    if are_pairs and not re.search(r"\d", _IN_BRACKETS.sub("", text)):
        return False
    return all(is_number(f"({inside})") for inside in insides)


def _split_spaced_numbers(text: str, progress: Progress) -> Pieces | None:
    """A space may mark thousands where something else separates the numbers."""
    if not _SPACED_DIGITS.search(text):
        return None
    cells = list(filter(None, map(str.strip, _between(_BETWEEN_CELLS, text, progress))))
    if len(cells) < 2 or not all(map(is_number, paced(cells, progress))):
        return None
    if ";" in text or not all(map(_THREE_DIGITS.fullmatch, cells)):
        return Pieces(cells)
    example = next(cell for cell in cells if " " in cell)
    note = f"{quoted(example)} was read as several numbers; if it is one, leave out its spaces."
    return Pieces(" ".join(cells).split(), note)


def _split_lines_of_words(text: str, progress: Progress) -> Pieces | None:
    """Lines of several words are a wrapped list, or an item each. Names have capitals."""
    if "\n" not in text or re.search(r"[,;\t\"“„‘]|(?<!\w)'", text):
        return None
    lines = [line.split() for line in paced(text.split("\n"), progress) if line.strip()]
    if len(lines) < 2 or any(len(words) < 2 for words in lines[:-1]):
        return None
    first = quoted(" ".join(lines[0]))
    if text.islower() and all(len(words) > 2 for words in lines[:-1]):
        note = f"{first} was read as several items; if it is one, put it in double quotes."
        return Pieces(text.split(), note)
    note = f"Each line was read as one item; if {first} is several, put commas between them."
    return Pieces(_split_words(text, progress), note)


def _split_numbers(text: str, is_list: bool, progress: Progress) -> Pieces | None:
    around = _AROUND_AMOUNTS if _has_negatives(text) else _AROUND_NUMBERS
    pieces = list(_between(around, text, progress))
    with_commas = [piece for piece in paced(pieces, progress) if "," in piece]
    if ";" not in text and _SEPARATING_COMMA.search(text):
        commas_inside = all(map(_THOUSANDS.fullmatch, paced(with_commas, progress)))
    else:
        commas_inside = len(pieces) > 1
    if commas_inside and all(map(is_number, paced(pieces, progress))):
        return Pieces(pieces)
    parts = [part for piece in paced(pieces, progress) for part in piece.replace(",", " ").split()]
    if not all(map(is_number, paced(parts, progress))):
        return None
    doubtful = not is_list and any(map(is_number, with_commas))
    advice = "Commas were read as separating items; write 1,5; 2,25 for decimal commas."
    return Pieces(parts, advice if doubtful else "")


def _split_words(text: str, progress: Progress) -> list[str]:
    """Spaces separate words only when nothing else does, so that New York can be one item."""
    has_quotes = any(mark in text for mark in "\"'“„‘")
    quotes = list(paced(_QUOTED.finditer(text), progress)) if has_quotes else []
    starts = [0, *(quote.end() for quote in quotes)]
    stops = [*(quote.start() for quote in quotes), len(text)]
    unquoted = [text[start:stop] for start, stop in zip(starts, stops, strict=True)]
    outside = "".join(unquoted)
    if ";" in outside or "\t" in outside:
        separators = re.compile(r"[;\t\n]" if ";" in outside else r"[,\t\n]")
    else:
        separators = _SEPARATORS if _SEPARATORS.search(outside) else re.compile(r"\s")
    items: list[str] = []
    for stretch, quote in paced(zip_longest(unquoted, quotes), progress):
        for piece in _between(separators, stretch, progress):
            parts = piece.strip(" ,").split()
            items += parts if all(map(is_number, parts)) else [" ".join(parts)]
        if quote:
            items.append(quote[quote.lastindex or 0])
    return items
