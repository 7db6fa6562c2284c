"""Code that is too long for its line, cut so that it still reads as code."""

from functools import lru_cache

from recursion_desktop.drawing.text import text_width

_CLOSING = {"(": ")", "[": "]", "{": "}"}


@lru_cache(maxsize=256)
def abridged(code: str, width: float, size: float) -> str:
    """`sort([5, 2, 4, 7])` becomes `sort([5, 2, …])`. With no such cut, it is left whole."""
    if text_width(code, size, mono=True) <= width:
        return code
    best, closers = code, ""
    for place, letter in enumerate(code):
        if letter in _CLOSING:
            closers = _CLOSING[letter] + closers
        elif closers.startswith(letter):
            closers = closers[1:]
        if closers and (letter in _CLOSING or code.startswith((", ", "; "), max(0, place - 1))):
            cut = f"{code[: place + 1]}…{closers}"
            if text_width(cut, size, mono=True) > width:
                break
            best = cut
    return best
