"""Continue this queens search."""

from collections.abc import Collection
from itertools import islice

from recursion_core.queens.board import Square
from recursion_core.queens.demo import QueensDemo
from recursion_core.queens.position import QUEENS
from recursion_core.tasks.task import Board, Chance, Kind, Table, Task
from recursion_core.tracing import Recording, Scene

_SIZES = range(4, 9)
_CHANGES = 8
_LEAST_CHANGES = 4
_CHANGES_LOOKED_AT = 200
_LEAST_VARIED = 6  # A smaller search has too few places to start from.


def _rows(size: int, queens: Collection[Square]) -> tuple[str, ...]:
    lines = range(size)
    rows = ("".join("Q" if (row, col) in queens else "." for col in lines) for row in lines)
    return tuple(rows)


def _continue_search(recording: Recording[QueensDemo], chance: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    if demo.size not in _SIZES or demo.placing:
        return None
    steps = trace.steps_where(lambda site: site.kind in ("place", "remove"))
    changes = [trace[step] for step in islice(steps, _CHANGES_LOOKED_AT)]
    count = min(_CHANGES, len(changes) - 1)
    if count < _LEAST_CHANGES:
        return None

    def removals(start: int) -> int:
        return sum(now.kind == "remove" for now in changes[start + 1 : start + 1 + count])

    starts = [n for n in range(len(changes) - count) if changes[n].kind == "place"]
    starts = [n for n in starts if removals(n) >= count // 2 - 1] or starts
    start = chance.pick(starts) if chance else starts[min(1, len(starts) - 1)]
    first, *asked = changes[start : start + 1 + count]

    size, given = demo.size, demo.given
    fixed = f" It passes over these queens, which stay: {', '.join(map(str, given))}."
    ending = "A full board is counted, and the search goes on" if demo.finds_all else ""
    goal = "count the ways" if demo.finds_all else "find a way"
    return Task(
        title=f"Continue the search for {size} queens" + ", all solutions" * demo.finds_all,
        statement=(
            "No two queens may share a row, a column or a diagonal. The search fills the columns "
            "from the left and tries each column’s rows from the top. When a column has no safe "
            "row left, it removes the queen before and tries her next row. "
            f"{ending or 'It stops at the first full board'}.{fixed if given else ''}\n"
            "Squares are (row, column), from 0. The search has just placed a queen on "
            f"{first['row'], first['col']}. Give its next {count} changes, "
            "and draw the board after them."
        ),
        figures=(
            Board("queens", _rows(size, first[QUEENS]), "Now"),
            Table(
                [("", "Place or remove?", "Square"), *((str(n + 1),) for n in range(count))],
                [(now.kind, str((now["row"], now["col"]))) for now in asked],
            ),
            Board("queens", _rows(size, ()), "Afterwards", _rows(size, asked[-1][QUEENS])),
        ),
        effort=removals(start),
        goal=(
            f"{goal} to put {size} queens on this board with no two in a row, a column or a "
            "diagonal. The first call has col = 0. board.unguarded(row, col) says that no queen "
            "attacks a square, and board.row_is_empty(row) that none stands in a row"
        ),
        input=(Board("queens", _rows(size, given)),),
    )


def _other_search(recording: Recording[QueensDemo], _: Chance) -> Scene:
    """The variants start at different moments of one search."""
    return recording.scene.but(size=max(recording.demo.size, _LEAST_VARIED))


KINDS = (Kind("queens", ("queens",), _continue_search, _other_search),)
