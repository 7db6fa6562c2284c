"""Names that are one slip of the fingers away from a declared name."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from recursion_core.progress import Progress, paced

_LONGEST_NAME = 80
_MOST_RIVALS = 3
_WORDS = re.compile(r"[^\W\d_]+")
_NOT_DIGITS = re.compile(r"\D+")
_KEYS = {
    letter: (row, column + row / 2)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}
_PUNCTUATION = re.compile(r"[\s_-]+")


def misspellings(
    undeclared: Sequence[str], declared: Sequence[str], progress: Progress
) -> Iterator[tuple[str, str]]:
    """Pairs of an undeclared name and the one probably meant, without comparing every pair."""
    suspects: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name in paced(undeclared, progress):
        suspects[_family(name)].append(name)
    relatives: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name in paced(declared if suspects else (), progress):
        if (family := _family(name)) in suspects:
            relatives[family].append(name)
    for family, names in relatives.items():
        yield from _within_family(suspects[family], names, progress)


def _family(name: str) -> tuple[str, str]:
    """CS 101 and CS 102, or main.c and main.o, differ on purpose."""
    _, dot, ending = name.rpartition(".")
    return _NOT_DIGITS.sub("", name), ending.casefold() if dot and len(ending) <= 4 else ""


def _within_family(
    suspects: list[str], declared: list[str], progress: Progress
) -> Iterator[tuple[str, str]]:
    # Two names a slip apart become equal when at most one letter is dropped from each.
    by_shortening: dict[str, list[str]] = defaultdict(list)
    for name in paced(suspects, progress):
        for shortened in _shortenings(name):
            by_shortening[shortened].append(name)
    found: set[str] = set()
    for meant in paced(declared, progress):
        for shortened in _shortenings(meant):
            for name in by_shortening.get(shortened, [])[:_MOST_RIVALS]:
                if name not in found and _is_slip(name, meant):
                    found.add(name)
                    yield name, meant


def _plain(name: str) -> str:
    return _PUNCTUATION.sub("", name.casefold())


def _shortenings(name: str) -> list[str]:
    plain = _plain(name)
    if len(plain) > _LONGEST_NAME:
        return [plain]
    return [plain, *(plain[:index] + plain[index + 1 :] for index in range(len(plain)))]


def _is_slip(name: str, meant: str) -> bool:
    if _plain(name) == _plain(meant):
        # A and a are two nodes in a textbook's graph, and _thread is not thread.
        return len(name) > 1 and name.startswith("_") == meant.startswith("_")
    words, meant_words = _WORDS.findall(name.casefold()), _WORDS.findall(meant.casefold())
    differing = [pair for pair in zip(words, meant_words, strict=False) if pair[0] != pair[1]]
    if len(words) != len(meant_words) or len(differing) != 1:
        return False
    return _is_mistyped(*differing[0])


def _is_mistyped(word: str, meant: str) -> bool:
    """Short words are often one letter apart, as ui and io are, or host and post."""
    longest = max(len(word), len(meant))
    if len(word) != len(meant):
        return longest >= 4
    changed = [place for place in range(longest) if word[place] != meant[place]]
    if len(changed) > 1:
        return changed[-1] - changed[0] == 1 and sorted(word) == sorted(meant)
    typed, wanted = word[changed[0]], meant[changed[0]]
    return longest >= 6 or (longest >= 4 and _are_confused(typed, wanted))


def _are_confused(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS or {one, other} <= set("aeiou"):
        return True
    return math.dist(_KEYS[one], _KEYS[other]) < 1.5
