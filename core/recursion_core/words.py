"""Small pieces of English that captions and messages share."""

import unicodedata
from collections.abc import Sequence

_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 call`, `2,056 calls`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], most: int = 6, last: str = "and") -> str:
    """`a, b and c`, or `a, b and 40 more` when there are too many to read."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def shortened(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """A user's text as it appears inside a message: on one line, and not too long."""
    printable = "".join(c if c.isprintable() else " " for c in text[:41])
    return f"“{isolated(shortened(printable, 40))}”"


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the names and arrows around it."""
    if name.isascii():
        return name
    name = name.translate(_DIRECTION_CONTROLS)
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def one_line(text: str) -> str:
    return " ".join(text.split())


def unbroken(formula: str) -> str:
    """A short formula that a caption keeps on one line."""
    return formula.replace(" ", "\N{NO-BREAK SPACE}")


def uncapitalised(sentence: str) -> str:
    """So that it can follow a colon."""
    return sentence[:1].lower() + sentence[1:]


def true_minus(text: str) -> str:
    """A hyphen is too short to be seen from the back row."""
    return text.replace("-", "−")


def raised(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
