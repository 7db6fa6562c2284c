"""What a task is made of. Whatever is called an `answer` is printed in the key alone."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Literal, TypeVar

from msgspec import Struct

from recursion_core.graphs.model.graph import Graph
from recursion_core.lessons.lesson import Slide
from recursion_core.tracing import Recording, Scene
from recursion_core.tracing.route import Stop

T = TypeVar("T")


class Blank(Struct, frozen=True):
    label: str
    answer: str
    lines: int = 1


class Code(Struct, frozen=True):
    lines: tuple[str, ...]
    answer: frozenset[int] = frozenset()  # The faulty lines, from 0.
    numbered: bool = False


class Table(Struct, frozen=True):
    """Each row is what is given and then what is to be filled in. The first row is the header."""

    given: Sequence[Sequence[str]]
    answer: Sequence[Sequence[str]] = ()  # For the rows below the header. Spare rows have none.


class Board(Struct, frozen=True):
    game: Literal["queens", "go", "connect4", "tictactoe"]
    rows: tuple[str, ...]  # From the top: Q, X, O, or a dot for an empty place.
    title: str = ""
    answer: tuple[str, ...] = ()  # In place of the rows.


class Branch(Struct, frozen=True):
    text: str = ""
    answer: str = ""
    children: "tuple[Branch | None, ...]" = ()  # None keeps the place of a missing child.
    shape: Literal["box", "circle", "up", "down"] = "box"
    name: str = ""
    board: Board | None = None
    skipped: bool = False  # In the key.


class Tree(Struct, frozen=True):
    root: Branch
    levels: tuple[str, ...] = ()  # What stands beside each.
    is_answer: bool = False  # The student gets empty room to draw it in.


class Merges(Struct, frozen=True):
    """Rows of runs, each with the place of its first item. Only the top row is given."""

    rows: Sequence[Sequence[tuple[int, tuple[str, ...]]]]


class Network(Struct, frozen=True):
    graph: Graph
    answer: Mapping[str, str] = {}  # Beside each node.
    ringed: frozenset[str] = frozenset()  # In the key.


class Still(Struct, frozen=True):
    """A demo's own picture, before an answer and after it."""

    scene: Scene
    stage: str
    asked: Stop
    answer: Stop


Figure = Code | Table | Board | Tree | Merges | Network | Still


class Task(Struct, frozen=True, kw_only=True):
    title: str
    statement: str  # Plain text.
    figures: tuple[Figure, ...] = ()
    blanks: tuple[Blank, ...] = ()
    code: Code | None = None  # Says again what the statement says, so it may be left out.
    remark: str = ""  # For the key.
    question: Slide | None = None  # The lecturer's own, in place of the statement.
    # Variants are alike if they have the same `form`, and nearly the same `effort`.
    effort: int = 0
    form: Hashable = None
    # What "find the bug" says of the same input: "This code should {goal}", and what it shows.
    goal: str = ""
    input: tuple[Figure, ...] = ()


class Chance:
    """Of a generator's methods, only `random` is promised never to change between Pythons."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


class Kind(Struct, frozen=True):
    name: str  # As `--tasks` takes it.
    demos: tuple[str, ...]
    # None if this run does not suit paper. Only a variant is given a chance.
    make: Callable[[Recording[Any], Chance | None], Task | None]
    # Another input of the same size. None if there can be no other.
    vary: Callable[[Recording[Any], Chance], Scene | None]


def code_of(recording: Recording[Any]) -> Code:
    return Code(recording.listing.lines)


def working(header: Sequence[str], answer: Sequence[Sequence[object]], rows: int) -> Table:
    """With spare rows, since their number would tell how long the answer is."""
    empty: list[Sequence[str]] = [()] * max(rows, len(answer))
    return Table([header, *empty], [[str(cell) for cell in row] for row in answer])
