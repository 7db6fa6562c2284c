"""What is said at each step of a search for queens."""

from collections.abc import Sequence

from recursion_core.key_names import native
from recursion_core.progress import Progress
from recursion_core.queens.board import Solution, Square, rows_of, squares_of, written
from recursion_core.queens.position import QUEENS
from recursion_core.queens.rules import attackers, conflicts, is_solution, line_between
from recursion_core.tracing import Caption, Snapshot, Tone
from recursion_core.words import counted, listed, unbroken


def step_caption(now: Snapshot, size: int) -> Caption:
    col, queens = now["col"], now[QUEENS]
    square = (now.variables.get("row", 0), col)
    match now.kind:
        case "call" if col == size:
            return Caption(f"There is no column {col} to fill, so this call is the base case.")
        case "call" if any(col == taken for _, taken in queens):
            return Caption(f"Column {col} has a queen that was placed by hand, so skip it.")
        case "call":
            return Caption(f"Column {col} needs a queen: try its rows from the top.")
        case "test":
            return _test_caption(square, queens, now.value)
        case "place":
            return Caption(f"Place a queen on {square}, and leave the rest to a new call.")
        case "remove":
            return Caption(f"Backtrack: lift the queen from {square}.", Tone.FINISHED)
        case "forget":
            text = f"The queen should now be lifted from {square}, but she stays and still guards."
            return Caption(text, Tone.CONFLICT)
        case "solution":
            return _solution_caption(queens, now)
        case "succeed":
            text = f"The queen on {square} led to a solution, so she stays: return True."
            return Caption(text, Tone.DONE)
        case "by_hand":
            text = f"Column {col} was filled by hand, so just return {now.value}."
            return Caption(text, Tone.DONE if now.value else Tone.FINISHED)
    return _exhausted_caption(now, col)


def placing_caption(size: int, queens: Sequence[Square]) -> Caption:
    if clashes := conflicts(queens):
        text = f"Conflict: {conflict_clause(clashes[-1])}, so click one of them to lift her."
        return Caption(text, Tone.CONFLICT)
    if len(queens) == size:
        return Caption(f"Solved by hand: {spelled_out(rows_of(queens))} is a solution.", Tone.DONE)
    if not queens:
        return Caption(
            native("Click a square to place a queen, or use the ↑ and ↓ keys and Enter.")
        )
    left = counted(size - len(queens), "queen")
    return Caption(f"No conflict, and {left} to go: place more, or let the search continue.")


def spelled_out(solution: Solution) -> str:
    """Its rows stay on one line of a caption, unless they might not fit on one."""
    text = written(solution)
    return unbroken(text) if len(solution) <= 12 else text


def conflict_clause(pair: tuple[Square, Square]) -> str:
    return f"the queens on {pair[0]} and {pair[1]} share a {line_between(*pair)}"


def _test_caption(square: Square, queens: Sequence[Square], passed: bool) -> Caption:
    guards = attackers(square, queens)
    if not guards:
        return Caption(f"No queen guards {square}, so it is safe.", Tone.LOOKING)
    if passed:
        text = f"Row {square[0]} is empty, so {square} passes, though {guards[0]} attacks it."
    elif len(guards) == 1:
        line = line_between(guards[0], square)
        text = f"{square} is guarded by the queen on {guards[0]}, along a {line}."
    else:
        text = f"{square} is guarded by the queens on {listed([str(g) for g in guards], 4)}."
    return Caption(text, Tone.CONFLICT)


def _solution_caption(queens: Sequence[Square], now: Snapshot) -> Caption:
    rows = spelled_out(rows_of(queens))
    if clashes := conflicts(queens):
        text = f"The code accepts {rows}, but {conflict_clause(clashes[0])}."
        return Caption(text, Tone.CONFLICT)
    if now.value is True:
        return Caption(f"Every column has its queen, so {rows} is a solution.", Tone.DONE)
    return Caption(
        f"Every column has its queen: solution {now.count('solution'):,} is {rows}.", Tone.DONE
    )


def _exhausted_caption(now: Snapshot, col: int) -> Caption:
    result = now.value
    if now.value:
        text = f"Column {col} has no more rows: return its count of {counted(result, 'solution')}."
        return Caption(text, Tone.DONE)
    if now.call.calls_inside():
        text = f"Dead end: no row of column {col} led anywhere, so return {result}."
    else:
        text = f"Dead end: every square of column {col} is guarded, so return {result}."
    return Caption(text, Tone.CONFLICT)


def wrong_answer(found: Sequence[Solution], progress: Progress) -> str | None:
    """A sentence about the reported solutions that break the rules, if any do."""
    wrong = []
    for number, solution in enumerate(found):
        if not number % 200:
            progress.report("Checking the answer", number / len(found))
        if not is_solution(solution):
            wrong.append(solution)
    if not wrong:
        return None
    cause = conflict_clause(conflicts(squares_of(wrong[0]))[0])
    if len(found) == 1:
        return f"Wrong: the code reports {spelled_out(wrong[0])} as a solution, but {cause}."
    return (
        f"Wrong: {len(wrong):,} of the {len(found):,} boards reported are not solutions; "
        f"in {spelled_out(wrong[0])}, {cause}."
    )
