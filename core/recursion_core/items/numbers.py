"""Numbers as people write them, read exactly."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from recursion_core.progress import Progress, paced
from recursion_core.words import quoted

Number = int | Decimal

MAX_DIGITS = 300

_SIGNS = str.maketrans("−–‒‐‑－＋．", "------+.")
_UNIT = re.compile(r"^([+-]?)[$€£¥₹]\s?|\s?[$€£¥₹%]$")


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)"
    return re.compile(rf"[+-]?(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d{{1,9}})?")


_WITH_POINT = _pattern(r"\.", ",'’ \u00a0\u202f\u2009")
_WITH_COMMA = _pattern(",", ".'’ \u00a0\u202f\u2009")
_ACCOUNTING = re.compile(r"([$€£¥₹]?) ?\(([^()+−-]+)\)")
_GROUP_MARKS = re.compile(r"[,'’\s]")


class Numbers(NamedTuple):
    values: list[Number]
    note: str


def is_number(text: str) -> bool:
    bare = _bare(text)
    return bool(_WITH_POINT.fullmatch(bare) or _WITH_COMMA.fullmatch(bare))


def fits_decimal_point(text: str) -> bool:
    return bool(_WITH_POINT.fullmatch(_bare(text)))


def are_numbers(texts: Iterable[str], progress: Progress) -> list[bool]:
    return [is_number(text) for text in paced(texts, progress)]


def is_too_long(text: str) -> bool:
    exponent = text.lower().translate(_SIGNS).partition("e")[2].strip("+-$€£¥₹% )")
    return len(text) > MAX_DIGITS or (exponent.isdecimal() and int(exponent) + len(text) > 308)


def read_numbers(
    texts: Sequence[str], prefer_comma: bool = False, progress: Progress | None = None
) -> Numbers | None:
    """All the texts as numbers, under one convention for the decimal mark, if there is one."""
    numbers = _under_one_convention(texts, prefer_comma, progress or Progress())
    if numbers is None:
        return None
    notes = [numbers.note]
    for mark, how in (
        (re.compile(r"\("), "Brackets were read as a minus sign"),
        (re.compile(r"\d \d"), "Spaces were read as marking thousands"),
    ):
        if example := next(filter(mark.search, texts), None):
            notes.append(f"{how}: {quoted(example)} is {numbers.values[texts.index(example)]}.")
    return Numbers(numbers.values, " ".join(notes).strip())


def _under_one_convention(
    texts: Sequence[str], prefer_comma: bool, progress: Progress
) -> Numbers | None:
    each = partial(paced, progress=progress)
    bare = [_bare(text) for text in each(texts)]
    with_comma = next((text for text in texts if "," in text), None)
    fits_point = all(map(_WITH_POINT.fullmatch, each(bare)))
    with_point = next((text for text in texts if "." in text), None)
    example = with_comma or with_point
    fits_comma = (example or not fits_point) and all(map(_WITH_COMMA.fullmatch, each(bare)))
    if fits_comma and (prefer_comma or not fits_point):
        values = [_value(text.replace(".", "").replace(",", ".")) for text in each(bare)]
        how = "Commas were read as decimal points"
        how = how if with_comma else "Points were read as marking thousands"
    elif fits_point:
        values = [_value(text) for text in each(bare)]
        how = "Commas were read as marking thousands"
        if not with_comma:
            # Among 1.200 and 950, the order depends on it.
            is_doubtful = fits_comma and not all("." in text for text in texts)
            how = "Points were read as decimal points" if is_doubtful else ""
    else:
        return None
    if not how or not example:
        return Numbers(values, "")
    return Numbers(values, f"{how}: {quoted(example)} is {values[texts.index(example)]}.")


def _bare(text: str) -> str:
    if not text.strip("0123456789.,-"):
        return text
    if negative := _ACCOUNTING.fullmatch(text):
        text = "-" + negative[1] + negative[2]
    return _UNIT.sub(lambda unit: unit[1] or "", text.translate(_SIGNS))


def _value(text: str) -> Number:
    digits = _GROUP_MARKS.sub("", text)
    return int(digits) if digits.lstrip("+-").isdecimal() else Decimal(digits)
