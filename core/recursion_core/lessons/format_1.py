"""What a release that reads only format 1 knows. A lesson within it is saved in that format.

This table is never added to. Slides and scenes are given as the file holds them.
"""

from typing import Any, NamedTuple

import msgspec

from recursion_core.errors import InputError
from recursion_core.lessons.demos import demo_type
from recursion_core.tracing.scene import plain


class _Known(NamedTuple):
    """Each is a list of names, with a comma and a space between them."""

    options: str
    mistakes: str
    stages: str


_GRAPH = "text, file_name, columns, pins, fold, view, near"
_SEARCH, _GAME = "search, notation, remember", "moves, players, made_by"
_DEMOS = {
    "mergesort": _Known(
        "items, column, preset, size, seed",
        "strict, no-remainder, no-base-case",
        "tree, bars, work per level, growth",
    ),
    "queens": _Known(
        "size, find, queens, placing", "not-removed, no-diagonals", "board, gallery, symmetry"
    ),
    "queens-count": _Known("size", "", "growth"),
    "dependencies": _Known(
        f"{_GRAPH}, only, names, overview, group, cycle, proposal",
        "marked-finished-at-once, never-marked-finished, not-marked-on-entry",
        "wide graph, graph",
    ),
    "rebuild": _Known(f"{_GRAPH}, changed", "direct-only, never-remembered", "wide graph, graph"),
    "connect4-game": _Known(_GAME, "", "game, analysis, review"),
    "connect4-search": _Known(
        f"{_SEARCH}, moves, depth, order, seed", "sides, window", "game tree, evaluation, growth"
    ),
    "tictactoe-game": _Known(_GAME, "", "board"),
    "tictactoe-search": _Known(f"{_SEARCH}, board", "sides, window", "game tree"),
    "game-tree": _Known(
        f"{_SEARCH}, tree, depth, order, true_values", "sides, window", "game tree, practice"
    ),
    "binary-search": _Known("items, key", "gives-up-early, no-return, keeps-middle", "ranges"),
    "prime": _Known("number", "same-divisor, stops-early", "divisions"),
    "tree-traversal": _Known("tree, order", "no-right, no-base-case", "tree"),
    "folder-traversal": _Known("folder, paths, links, left_out", "flat, same-entry", "folder"),
    "exploration": _Known("graph, start, visited", "never-added, copied", "graph"),
    "karatsuba": _Known("x, y, schoolbook", "not-subtracted, odd-length", "working, growth"),
    "strassen": _Known("x, y, schoolbook", "swapped, sign", "working, growth"),
    "go-repetition": _Known(
        "board, white_starts, moves, rule", "wrong-position, fresh-set, not-counted", "positions"
    ),
}
_VALUES = {  # Of the options that are one of a few words.
    "preset": "random, sorted, reversed, few distinct, worst case",
    "find": "first, all",
    "view": "automatic, whole, cycles",
    "names": "undead, colours",
    "overview": "cycles, group, cut, parallel, proposal",
    "search": "minimax, alphabeta",
    "notation": "maxmin, negamax",
    "order": "left, centre, shuffled, typed, best, worst, pre-order, in-order, post-order",
    "rule": "ko, superko, threefold",
    "step_size": "detail, calls, milestones",
}
_SLIDE = "heading, notes, scenes, view, start, end"
_SCENE = "demo, options, mistake, title"
_VIEW = "stage, code, stack, call_tree, predict, step_size"


def fits_format_1(slide: dict[str, Any]) -> bool:
    view = slide.get("view", {})
    return (
        all(_is_among(name, _SLIDE) for name in slide)
        and _has_only(view, _VIEW)
        and all(_scene_fits(scene, view.get("stage")) for scene in slide["scenes"])
    )


def without_newer_defaults(scene: dict[str, Any]) -> dict[str, Any]:
    """A newer option that stands at its default says nothing, and format 1 would refuse it."""
    known, options = _DEMOS.get(scene["demo"]), scene.get("options", {})
    newer = [name for name in options if known and not _is_among(name, known.options)]
    if not newer:
        return scene
    options_type = demo_type(scene["demo"]).options_type
    try:
        given, usual = plain(msgspec.convert(options, options_type)), plain(options_type())
    except msgspec.ValidationError as error:
        raise InputError(f"The options of {scene['demo']} are not valid: {error}.") from None
    idle = {name for name in newer if given.get(name) == usual.get(name)}
    return scene | {"options": {name: options[name] for name in options if name not in idle}}


def _scene_fits(scene: dict[str, Any], stage: str | None) -> bool:
    known = _DEMOS.get(scene["demo"])
    return (
        known is not None
        and _has_only(scene, _SCENE)
        and _has_only(scene.get("options", {}), known.options)
        and _is_among(scene.get("mistake"), known.mistakes)
        and _is_among(stage, f"{known.stages}, call tree")
    )


def _has_only(fields: dict[str, Any], names: str) -> bool:
    return all(
        _is_among(name, names) and (name not in _VALUES or _is_among(value, _VALUES[name]))
        for name, value in fields.items()
    )


def _is_among(name: str | None, names: str) -> bool:
    return name is None or name in names.split(", ")
