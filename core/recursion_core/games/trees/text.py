"""Trees as nested lists: `[[3, 5], b: ~4 [2, 9]]` names a node and gives it an estimate."""

import re

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.games.trees.tree import (
    MOST_CHILDREN,
    MOST_LEVELS,
    MOST_NODES,
    Tree,
    named,
    unnamed,
)
from recursion_core.words import quoted

MOST_DIGITS = 6
LONGEST_NAME = 8

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_SEPARATORS = ",", ";"
_TOKEN = re.compile(r"[][(){},;:~≈]|[^][(){},;:~≈\s]+")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_number(text: str, place: str = "") -> float:
    """`place` follows the quoted text in a complaint."""
    plain = text.strip().translate(_MINUS_SIGNS)
    if sum(map(str.isdigit, plain.lstrip("+-").removeprefix("0."))) > MOST_DIGITS:
        raise InputError(f"{quoted(text)}{place} has more than {MOST_DIGITS} digits.")
    if not _NUMBER.fullmatch(plain):
        raise InputError(f"{quoted(text)}{place} is not a number.")
    number = float(plain)
    return int(number) if number.is_integer() else number


def write_number(number: float) -> str:
    """As it can be typed."""
    return f"{number:.{MOST_DIGITS}f}".rstrip("0").rstrip(".")


def read_tree(text: str) -> Tree:
    """Inner nodes that are given no name get a letter."""
    return named(_Reader(text).whole_tree())


def write_tree(tree: Tree) -> str:
    """Names are left out if reading would give the same ones."""
    tree, bare = named(tree), unnamed(tree)
    return _write(bare if named(bare) == tree else tree)


def _write(tree: Tree) -> str:
    name = f"{tree.name}: " if tree.name else ""
    label = "" if tree.label is None else write_number(tree.label)
    if not tree.children:
        return name + label
    return f"{name}{label and f'~{label} '}[{', '.join(map(_write, tree.children))}]"


class _Token(Struct, frozen=True):
    text: str  # Empty at the end.
    start: int

    @property
    def place(self) -> str:
        return f" at character {self.start + 1:,}"

    def __str__(self) -> str:
        return quoted(self.text) + self.place


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = (_Token(match[0], match.start()) for match in _TOKEN.finditer(text))
        self._end = _Token("", len(text))
        self._next = next(self._tokens, self._end)
        self._nodes = 0
        self._names: set[str] = set()

    def _take(self) -> _Token:
        taken, self._next = self._next, next(self._tokens, self._end)
        return taken

    def whole_tree(self) -> Tree:
        tree = self._node(0) if self._next.text else Tree()
        if not tree.children:
            raise InputError("A tree starts with a bracket, as in [[3, 5], [2, 9]].")
        if self._next.text in _CLOSERS.values():
            raise InputError(f"The {self._next} has no bracket to close.")
        if self._next.text:
            raise InputError(
                f"The tree is complete before the {self._next}; put one pair of brackets round all."
            )
        return tree

    def _node(self, level: int) -> Tree:
        token = self._take()
        self._nodes += 1
        if self._nodes > MOST_NODES:
            raise InputError(f"The tree passes the limit of {MOST_NODES:,} nodes{token.place}.")
        if self._next.text != ":":
            return self._body(token, level)
        self._check_name(token)
        self._take()
        return replace(self._body(self._take(), level), name=token.text)

    def _check_name(self, token: _Token) -> None:
        name = token.text
        if not (name.isalnum() and name[0].isalpha() and len(name) <= LONGEST_NAME):
            raise InputError(
                f"The name {token} must be a letter, then at most "
                f"{LONGEST_NAME - 1} more letters or digits."
            )
        if name in self._names:
            raise InputError(f"The name {token} is used twice.")
        self._names.add(name)

    def _body(self, token: _Token, level: int) -> Tree:
        if token.text in _CLOSERS:
            return Tree(self._children(token, level))
        if token.text not in ("~", "≈"):
            return Tree(label=self._number(token))
        estimate = self._number(self._take())
        if self._next.text not in _CLOSERS:
            raise InputError(f"The estimate{token.place} must be followed by a list of children.")
        return Tree(self._children(self._take(), level), estimate)

    def _number(self, token: _Token) -> float:
        if token.text in ("", *_SEPARATORS, *_CLOSERS.values()):
            raise InputError(f"A number or a list is missing{token.place}.")
        return read_number(token.text, token.place)

    def _children(self, opener: _Token, level: int) -> tuple[Tree, ...]:
        if level == MOST_LEVELS:
            raise InputError(f"The {opener} passes the limit of {MOST_LEVELS} levels of nesting.")
        children: list[Tree] = []
        while self._next.text not in ("", *_CLOSERS.values()):
            if len(children) == MOST_CHILDREN:
                raise InputError(
                    f"The list{opener.place} passes the limit of {MOST_CHILDREN} children."
                )
            children.append(self._node(level + 1))
            if self._next.text in _SEPARATORS:
                self._take()
        closer = self._take()
        if not closer.text:
            raise InputError(f"The {opener} is never closed.")
        if closer.text != _CLOSERS[opener.text]:
            raise InputError(f"The {closer} does not match the {opener}.")
        if not children:
            raise InputError(f"The list{opener.place} is empty; a leaf is written as a number.")
        return tuple(children)
