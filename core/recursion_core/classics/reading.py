"""Whole numbers and brackets, as they are typed."""

import re

from recursion_core.errors import InputError
from recursion_core.items.numbers import is_number, is_too_long, read_numbers
from recursion_core.words import quoted

_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?:[ _]\d{3})+")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def read_whole_number(text: str, what: str, most_digits: int) -> int:
    """`what` starts the sentence of a refusal, as in "The first number"."""
    text = text.strip()
    if not text:
        raise InputError(f"{what} is missing: type a whole number, such as 91.")
    bare = re.sub("[ _]", "", text) if _SPACED_THOUSANDS.fullmatch(text) else text
    too_long = f"{what} is too large to animate: the limit is {most_digits} digits."
    if is_number(bare) and is_too_long(bare):
        raise InputError(too_long)
    numbers = read_numbers([bare]) if is_number(bare) else None
    if numbers is None or numbers.values[0] != int(numbers.values[0]):
        raise InputError(f"{what} must be a whole number, and {quoted(text)} is not one.")
    number = int(numbers.values[0])
    if number < 0:
        raise InputError(f"{what} must be 0 or more, and {quoted(text)} is negative.")
    if number >= 10**most_digits:
        raise InputError(too_long)
    return number


def check_brackets(text: str, what: str) -> None:
    opened: list[tuple[str, int]] = []
    for place, mark in enumerate(text, start=1):
        if mark in _CLOSERS:
            opened.append((mark, place))
        elif mark in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop()[0]] != mark):
            raise InputError(f"The {mark} at character {place} of {what} matches no open bracket.")
    if opened:
        mark, place = opened[-1]
        raise InputError(f"The {mark} at character {place} of {what} is never closed.")
