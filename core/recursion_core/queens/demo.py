"""The N-queens demo: the first solution or all of them, from an empty board or a given start."""

from collections.abc import Iterable, Sequence
from math import factorial
from typing import Literal, NamedTuple

from recursion_core.errors import InputError
from recursion_core.progress import Progress, paced
from recursion_core.queens import captions
from recursion_core.queens.board import Board, Solution, Square, rows_of
from recursion_core.queens.counting import count_completions
from recursion_core.queens.position import QUEENS, Position, position_at
from recursion_core.queens.rules import completions, conflicts
from recursion_core.queens.search import search, solve
from recursion_core.queens.symmetry import Families
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Demo,
    Ending,
    Event,
    Mistake,
    Options,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.words import counted, quoted

LARGEST = 20
_MOST_COLUMNS_UNCHECKED = 9  # Without diagonals, ten empty columns give 3.6 million boards.

NOT_REMOVED = Mistake(
    "not-removed",
    "The queen is not removed",
    "board.remove_queen(row, col)  # step: remove",
    "pass  # step: forget",
)
NO_DIAGONALS = Mistake(
    "no-diagonals",
    "Diagonals are not checked",
    "board.unguarded(row, col)",
    "board.row_is_empty(row)",
)


class QueensOptions(Options, frozen=True):
    size: int = 4
    find: Literal["first", "all"] = "first"
    queens: tuple[Square, ...] = ()  # Placed by hand; the search fills the other columns.
    placing: bool = False  # They are still being placed, so may conflict, and nothing is run.


class Outcome(NamedTuple):
    solutions: Sequence[Solution]
    queens_left: int  # On the board at the end, besides those placed by hand.


def read_size(text: str, largest: int = LARGEST) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= largest):
        raise InputError(f"N must be a whole number from 1 to {largest}, not {quoted(text)}.")
    return int(digits)


def _check_board(size: int, queens: Sequence[Square]) -> None:
    if not 1 <= size <= LARGEST:
        raise InputError(f"N must be from 1 to {LARGEST}, not {size}.")
    if len(queens) > size:
        raise InputError(f"This board takes only {counted(size, 'queen')}, so lift one first.")
    for place, square in enumerate(queens):
        if not (min(square) >= 0 and max(square) < size):
            raise InputError(f"The queen on {square} is off the {size} × {size} board.")
        if square in queens[:place]:
            raise InputError(f"There are two queens on {square}.")


class QueensDemo(Demo[QueensOptions]):
    name = "queens"
    options_type = QueensOptions
    asks_about_input = True
    _latest: tuple[int, Position] | None = None
    milestone_kinds = ("solution",)

    def prepare(self, progress: Progress) -> None:
        self.size, self.given = self.options.size, self.options.queens
        self.finds_all = self.options.find == "all"
        _check_board(self.size, self.given)
        self.placing = self.options.placing
        self.mistakes = () if self.placing else (NOT_REMOVED, NO_DIAGONALS)
        if not self.placing and (clashes := conflicts(self.given)):
            raise InputError(f"The search cannot start: {captions.conflict_clause(clashes[0])}.")
        goal = "all solutions" if self.finds_all else "first solution"
        self.title = f"{counted(self.size, 'queen')}, {'by hand' if self.placing else goal}"
        self.algorithm = Algorithm(
            (search if self.finds_all else solve,),
            shared=("board",),
            watches=(QUEENS,),
            without="" if self.given else "by_hand",
        )

    def run(self, traced: Traced) -> Outcome:
        board = Board(self.size, self.given)
        if self.placing:
            return Outcome([], 0)
        result = traced(self.algorithm.functions[0])(board, 0)
        if result and not self.finds_all:
            board.note_solution()
        return Outcome(board.solutions, board.num_queens - len(self.given))

    def study(self, trace: Trace, progress: Progress) -> None:
        self.solution_steps = trace.steps("solution")
        self.solutions: list[Solution] = []  # The boards that the search accepted.
        for step in paced(self.solution_steps, progress):
            self.solutions.append(rows_of(trace[step][QUEENS]))
        self.families = Families(self.solutions, progress)
        if trace.ending is Ending.RESULT:
            self._verdict = self.judge_unrecorded(trace.result, progress)

    def last_step(self, trace: Trace) -> int:
        return 0 if self.placing else super().last_step(trace)

    def position(self, now: Snapshot) -> Position:
        latest = self._latest
        if latest is None or latest[0] != now.index:  # A glide asks at every frame.
            self._latest = latest = now.index, position_at(now, self.size, self.given)
        return latest[1]

    def result_without_animation(self, progress: Progress) -> str:
        empty = self.size - len(self.given)
        if self.finds_all and not self.mistake:
            total = count_completions(self.size, self.given, progress)
            return f"{self._puzzle()} has {counted(total, 'solution')}."
        if self.finds_all and self.mistake is NO_DIAGONALS and empty > _MOST_COLUMNS_UNCHECKED:
            return (
                f"Wrong: with diagonals unchecked, all {factorial(empty):,} ways to give "
                "each queen her own row would be reported, which is too many to run."
            )
        return super().result_without_animation(progress)

    # Words

    def introduction(self) -> str:
        if self.placing:
            return captions.placing_caption(self.size, self.given).text
        board = f"{self.size} × {self.size} board"
        if self.given:
            kept = f"{len(self.given)} queens" if len(self.given) > 1 else "queen"
            start = f"Keep the {kept} placed by hand, and"
            return (
                f"{start} find {'every' if self.finds_all else 'a'} way to fill the other columns."
            )
        queens = f"{counted(self.size, 'queen')} on the {board} so that none attacks another"
        return f"Find every way to place {queens}." if self.finds_all else f"Place {queens}."

    def caption(self, now: Snapshot) -> Caption:
        return captions.step_caption(now, self.size)

    def verdict(self, result: Outcome) -> Caption:
        return self._verdict  # The check can be long, so `study` made it where it can be cancelled.

    def judge_unrecorded(self, result: Outcome, progress: Progress) -> Caption:
        if self.placing:
            return captions.placing_caption(self.size, self.given)
        found = result.solutions
        if wrong := captions.wrong_answer(found, progress):
            return Caption(wrong, Tone.CONFLICT)
        if self.finds_all or not found:
            reported = set(found)
            others = (s for s in completions(self.size, self.given, progress) if s not in reported)
            if missed := next(others, None):
                return Caption(
                    f"Wrong: the code reports {counted(len(found), 'solution')} and misses "
                    f"{captions.spelled_out(missed)}, as {counted(result.queens_left, 'queen')} "
                    "stayed on the board.",
                    Tone.CONFLICT,
                )
        answer = self._answer(found, progress)
        if self.mistake:
            return Caption(f"{answer}; by luck, the mistake did no harm here.", Tone.LOOKING)
        return Caption(f"{answer}.", Tone.DONE if found else Tone.FINISHED)

    def _answer(self, found: Sequence[Solution], progress: Progress) -> str:
        if not found:
            if self.mistake:  # Broken code may have left possibilities untried.
                return f"{self._puzzle()} has no solution"
            return f"Every possibility has been tried: {self._puzzle().lower()} has no solution"
        if not self.finds_all:
            rows = captions.spelled_out(found[0])
            return f"The first solution is {rows}, the row of each column’s queen"
        families = len(Families(found, progress).members)
        solutions = counted(len(found), "solution")
        return f"{self._puzzle()} has {solutions}, or {families:,} up to symmetry"

    def _puzzle(self) -> str:
        start = f" with {counted(len(self.given), 'queen')} given" if self.given else ""
        return f"The {self.size} × {self.size} board{start}"

    def counters(self, counts: Counts) -> list[str]:
        if self.placing:
            return [
                counted(len(self.given), "queen"),
                counted(len(conflicts(self.given)), "conflict"),
            ]
        nouns = {"test": "test", "place": "placement", "remove": "removal"}
        return [counted(counts.count(kind), noun) for kind, noun in nouns.items()]

    def call_label(self, call: Call) -> str:
        """The queen just placed, which tells a call from its siblings as `col` cannot."""
        col = call.arguments["col"] - 1
        queens = call.trace[call.first][QUEENS]
        return next((str(queen) for queen in reversed(queens) if queen[1] == col), "start")

    # Teaching

    def question_steps(self, trace: Trace) -> Iterable[int]:
        if self.size == 1:
            return ()
        return trace.steps_where(lambda site: site.kind in ("call", "remove"))

    def question(self, now: Snapshot) -> Question | None:
        col = now["col"]
        is_first_move = now.kind == "call" and not now[QUEENS]
        if is_first_move or col == self.size or any(col == given for _, given in self.given):
            return None
        first_row = now["row"] + 1 if now.kind == "remove" else 0
        ahead = (now.trace[step] for step in range(now.index + 1, len(now.trace)))
        then = next(later for later in ahead if later.kind != "test")
        if first_row == self.size or then.event is Event.END:
            return None

        squares = [Choice(str((row, col)), (row, col)) for row in range(self.size)]
        nowhere = Choice("Nowhere: back up")
        below = " below the last one tried" if first_row else ""
        if then.kind == "place":
            answer = squares[then["row"]]
            test = "in an empty row" if self.mistake is NO_DIAGONALS else "that no queen guards"
            why = f"{answer.label} is the first square of column {col}{below} {test}."
        else:
            answer = nowhere
            why = f"Nowhere: every square of column {col}{below} is guarded."
        prompt = f"Where does the next queen land in column {col}?"
        return Question(prompt, (*squares, nowhere), answer, why, then.index)

    def variants(self) -> dict[str, Scene]:
        if self.placing:
            return {}
        scene = self.scene(self.options)
        return {
            "First solution": scene.but(find="first"),
            "All solutions": scene.but(find="all"),
        } | {mistake.title: scene.broken(mistake.name) for mistake in self.mistakes}

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        if self.placing:
            return {}
        scene = self.scene(self.options)
        pairs = {"First solution against all": (scene.but(find="first"), scene.but(find="all"))}
        if self.given:
            pairs["Your start against an empty board"] = (
                scene.but(title="From your queens"),
                scene.but(queens=(), title="From an empty board"),
            )
        elif self.size < LARGEST:
            larger = self.size + 1
            pairs[f"N = {self.size} against N = {larger}"] = (scene, scene.but(size=larger))
        return pairs | super().pairs()
