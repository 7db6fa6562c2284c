"""What people call the two ends of a dependency, in a table's headings and in JSON keys."""

import re
from collections.abc import Sequence

_NEEDS = re.compile(
    r"(?:direct|immediate|required|course)?(?:needs?|needed|requires?|required|requirements?"
    r"|dependson|dependenc(?:y|ies)|depends|deps?|pr[eé]req\w*|prerreq\w*|predecessors?|imports?"
    r"|uses|includes|(?:blocked|preceded)by|voraussetzung(?:en)?|abhängigkeit(?:en)?|benötigt"
    r"|requisitos?|dépendances?|dependencias?)"
    r"(?:s|ids?|codes?|names?|list|courses?|tasks?|modules?)?"
)
_NEEDED_BY = re.compile(
    r"(?:is)?a?(?:(?:required|needed|used|imported|dependedon|followed)(?:by|for)|blocks|blocking"
    r"|(?:pre)?req(?:uisite)?s?(?:for|of|to)|successors?|dependents|unlocks|enables|leadsto"
    r"|precedes|voraussetzungfür)(?:ids?|codes?|names?|courses?|tasks?|modules?)?"
)
_MAY_POINT_BACK = re.compile(r"\w[ _](?:for|of|by|before)\W*+$", re.IGNORECASE)
_COUNTING = re.compile(r"^(?:\d++(?:st|nd|rd|th)|first|second|third|other)|(?<!\d)\d++$")
_NAME = re.compile(
    r"(?:name|id|key|code|node|course|module?|package|task|activity|item|target|file|component"
    r"|plugin|job|step|service|library|unit|subject|needer|dependent|kurs|cours|curso)s?"
    r"(?:name|id|code|number|no)?"
)
# Each pair is (needer, needed).
_ENDS = (
    *(("from", "to"), ("source", "target"), ("src", "dst"), ("src", "dest")),
    *(("source", "destination"), ("tail", "head"), ("parent", "child"), ("caller", "callee")),
    *(("after", "before"), ("importer", "imported"), ("von", "nach")),
)


def means_needs(word: str) -> bool:
    return bool(_NEEDS.fullmatch(_plain(word))) and not means_needed_by(word)


def heads_needs(heading: str) -> bool:
    """A column's heading may be numbered. Elsewhere, `dep1` is more likely a name."""
    return means_needs(heading_stem(heading))


def means_needed_by(word: str) -> bool:
    return bool(_NEEDED_BY.fullmatch(heading_stem(word)))


def may_mean_needed_by(heading: str) -> bool:
    """`Must be done before` can be read either way."""
    is_doubtful = _MAY_POINT_BACK.search(heading) and not heads_needs(heading)
    return bool(is_doubtful) or means_needed_by(heading)


def heading_stem(word: str) -> str:
    """What `Prerequisite 1` and `2nd prerequisite` have in common."""
    return _COUNTING.sub("", _plain(word))


def means_name(word: str) -> bool:
    return bool(_NAME.fullmatch(_plain(word)))


def edge_ends(words: list[str]) -> tuple[int, int] | None:
    """Where `from` and `to`, or a pair like them, stand among the words."""
    plain = [re.sub("(?:id|node|name)$", "", _plain(word)) for word in words]
    pairs = ((plain.index(a), plain.index(b)) for a, b in _ENDS if a in plain and b in plain)
    return next(pairs, None)


def is_heading_row(cells: Sequence[str]) -> bool:
    if sum(map(bool, cells)) < 2:
        return False
    if edge_ends(list(cells)) or any(map(means_needs, cells)):
        return True
    # By themselves, `dep1` and `blocks` could be names.
    likely = sum(heads_needs(cell) or means_needed_by(cell) for cell in cells)
    return 1 < likely < len(cells) or (likely > 0 and any(means_name(c) or " " in c for c in cells))


def _plain(word: str) -> str:
    return re.sub(r"[\W_]+", "", word[:100].partition("(")[0].casefold())
