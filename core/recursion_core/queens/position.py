"""What the board looks like at one step of a search."""

from msgspec import Struct

from recursion_core.queens.board import Square
from recursion_core.tracing import Call, Event, Snapshot

QUEENS = "board.queens"  # The expression that is watched at every step.


class Position(Struct, frozen=True):
    queens: tuple[Square, ...]
    column: int | None = None  # The one that the running call fills.
    square: Square | None = None  # The one that this step tests, fills or empties.
    dead_end: bool = False  # The running call gives up its column, having found nothing.
    # In the columns still on the stack: squares that failed their test, and squares from which
    # the search has come back, each with whether it led to a solution.
    refused: frozenset[Square] = frozenset()
    explored: tuple[tuple[Square, bool], ...] = ()


def position_at(now: Snapshot, size: int, given: tuple[Square, ...]) -> Position:
    if now.event is Event.START or not now.count(Event.CALL):
        return Position(given)
    queens = now[QUEENS]
    if now.event is Event.END:
        return Position(queens)

    refused: set[Square] = set()
    explored: dict[Square, bool] = {}
    for frame in now.frames():
        if "row" not in frame.changing:
            continue
        row, col = frame.changing["row"], frame.call.arguments["col"]
        children = {_queen_before(child): child for child in frame.call.children}
        tested = row + 1 if now.kind == "exhausted" and frame.call == now.call else row
        refused |= {(above, col) for above in range(tested)} - children.keys()
        explored |= {
            square: bool(child.result)
            for square, child in children.items()
            if child.last < now.index and square not in queens
        }

    col = now["col"]
    return Position(
        queens=queens,
        column=col if col < size else None,
        square=(now["row"], col) if now.event is Event.STEP else None,
        dead_end=now.kind == "exhausted" and not now.value,
        refused=frozenset(refused),
        explored=tuple(explored.items()),
    )


def _queen_before(call: Call) -> Square:
    queen: Square = call.trace[call.first][QUEENS][-1]
    return queen
