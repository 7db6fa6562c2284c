"""Binary trees, and the two ways to type one."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NoReturn

from recursion_core.classics.reading import check_brackets
from recursion_core.errors import InputError
from recursion_core.items.reading import read_items
from recursion_core.progress import Progress
from recursion_core.words import quoted

MAX_NODES = 500
MAX_DEPTH = 40

_TOKEN = re.compile(r"[(),]|[^(),\s]+(?: +[^(),\s]+)*")
_EMPTY = ("_", ".", "None", "null", "nil")


@dataclass(frozen=True)
class Node:
    number: int  # Tells apart two nodes with one label.
    label: str
    left: "Node | None" = field(default=None, compare=False)
    right: "Node | None" = field(default=None, compare=False)


def read_tree(text: str, progress: Progress) -> tuple[Node, str]:
    """`A(B, C(_, D))`, or items to insert into a search tree. Also says how it was read."""
    check_brackets(text, "the tree")
    if not text.strip("()[]{},; \t\n"):
        raise InputError("The tree is empty: type one such as A(B, C(_, D)), or some numbers.")
    if "(" in text:
        return _Parser(text).whole_tree(), ""
    items = read_items(text, limit=MAX_NODES, progress=progress)
    keys: tuple[Any, ...] = items.keys

    def grow(places: list[int], depth: int) -> Node | None:
        if not places:
            return None
        progress.check()
        _check_depth(depth)
        first, *rest = places
        left = grow([p for p in rest if keys[p] < keys[first]], depth + 1)
        right = grow([p for p in rest if keys[p] >= keys[first]], depth + 1)
        return Node(first, items.labels[first], left, right)

    root = grow(list(range(len(keys))), 1)
    assert root
    return root, "The items were inserted in turn into a binary search tree." * (len(keys) > 1)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"The tree is deeper than the limit of {MAX_DEPTH} levels.")


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text)
        self._token = next(self._tokens, None)
        self._numbers = count()

    def whole_tree(self) -> Node:
        root = self._tree(1)
        if root is None:
            self._refuse("the root’s label, as in A(B, C)")
        if self._token:
            self._refuse("nothing more, since a tree has one root")
        return root

    def _tree(self, depth: int) -> Node | None:
        if self._next in ("(", ",", ")", ""):
            return None
        label = self._take()
        if label in _EMPTY or (label == "-" and self._next != "("):
            return None
        _check_depth(depth)
        number = next(self._numbers)
        if number == MAX_NODES:
            raise InputError(f"The tree has more than the limit of {MAX_NODES} nodes.")
        if self._next != "(":
            return Node(number, label)
        self._take()
        left, right = self._tree(depth + 1), None
        if self._next == ",":
            self._take()
            right = self._tree(depth + 1)
        if self._next == ",":
            raise InputError(
                f"{quoted(label)} has more than two children, so the tree is not binary."
            )
        if self._next != ")":
            self._refuse("a label, a comma or )")
        self._take()
        return Node(number, label, left, right)

    @property
    def _next(self) -> str:
        return self._token[0] if self._token else ""

    def _take(self) -> str:
        taken, self._token = self._next, next(self._tokens, None)
        return taken

    def _refuse(self, expected: str) -> NoReturn:
        place = f"character {self._token.start() + 1}" if self._token else "the end"
        raise InputError(f"At {place} of the tree there should be {expected}.")
