"""Repetition in Go, in words."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, ClassVar

from msgspec.structs import replace

from recursion_core.classics.algorithms.repetition import ko, superko, threefold
from recursion_core.classics.classic import Classic, Picked, Typed
from recursion_core.classics.go import BLACK, NAMES, WHITE, Position, read_moves, read_position
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Mistake,
    Options,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted

MAX_MOVES = 100
STEPS_A_MOVE = 3  # Its call, its stone and its check.


class Rule(StrEnum):
    KO = "ko"
    SUPERKO = "superko"
    THREEFOLD = "threefold"


_FUNCTIONS: dict[Rule, Callable[..., int | None]] = {
    Rule.KO: ko,
    Rule.SUPERKO: superko,
    Rule.THREEFOLD: threefold,
}
_TITLES = {Rule.KO: "Ko rule", Rule.SUPERKO: "Superko", Rule.THREEFOLD: "Threefold"}
_INTRODUCTIONS = {
    Rule.KO: "The ko rule remembers one position: the one before the opponent’s last move.",
    Rule.SUPERKO: "Superko keeps a set of all the earlier positions, and none may come back.",
    Rule.THREEFOLD: "Chess’s threefold rule counts the positions, and stops at a third occurrence.",
}
_MISTAKES = {
    Rule.KO: Mistake(
        "wrong-position", "The wrong position is kept", "n + 1, board)", "n + 1, after)"
    ),
    Rule.SUPERKO: Mistake("fresh-set", "A fresh set in each call", "n + 1, seen)", "n + 1, set())"),
    Rule.THREEFOLD: Mistake(
        "not-counted", "= instead of +=", "seen[board] += 1", "seen[board] = 1"
    ),
}
_RULINGS = Choice("No repeat"), Choice("Repeat, allowed"), Choice("Repeat, stopped")
_TRIPLE_KO = {
    "board": "..XO.../.XO.O../..XO.../.X.XO../..XO.../.XO.O../..XO...",
    "moves": "D6 C4 D2 C6 D4 C2 D6 C4 D2 C6 D4 C2",
}


class GoOptions(Options, frozen=True):
    board: str = "...../.XO../XO.../.XO../....."  # At the start.
    white_starts: bool = False
    moves: str = "B5 D3 C3 B3"
    rule: Rule = Rule.KO


class GoRepetitionDemo(Classic[GoOptions]):
    name = "go-repetition"
    asks_about_input = True
    options_type = GoOptions
    topic = "Go"
    milestone_kinds = ("check",)
    inputs = (Typed("moves", "Moves, such as C3 D4 pass", 7), Picked("rule", _TITLES))
    examples: ClassVar = {
        "A ko": {},
        "A ko, taken back after a move elsewhere": {"moves": "B5 D3 C3 E1 A1 B3"},
        "Triple ko: the ko rule misses it": _TRIPLE_KO,
        "Triple ko: a set of positions finds it": _TRIPLE_KO | {"rule": Rule.SUPERKO},
        "Triple ko: counted as in chess": _TRIPLE_KO | {"rule": Rule.THREEFOLD},
        "An empty board": {"board": "/".join(["....."] * 5), "moves": ""},
    }

    def prepare(self, progress: Progress) -> None:
        options = self.options
        start = read_position(options.board, WHITE if options.white_starts else BLACK)
        self.moves = read_moves(options.moves, start)
        if len(self.moves) > MAX_MOVES:
            raise InputError(f"There are {len(self.moves):,} moves, and the limit is {MAX_MOVES}.")
        self.history = [start]  # The position after each move, with repetition allowed.
        for number, move in enumerate(self.moves, start=1):
            if move is None and number > 1 and self.moves[number - 2] is None:
                raise InputError(f"Move {number} is a second pass in a row, which ends the game.")
            try:
                self.history.append(self.history[-1].play(move))
            except InputError as error:
                raise InputError(f"Move {number}: {error}") from error
        # Positions are numbered from 0 in the order in which they first occur.
        self.numbers = {position: n for n, position in enumerate(dict.fromkeys(self.history))}
        self.title = _TITLES[options.rule]
        self.algorithm = Algorithm((_FUNCTIONS[options.rule],), shared=("game", "seen"))
        self.mistakes = (_MISTAKES[options.rule],)
        self.depth_limit = MAX_MOVES + 1

    def run(self, traced: Traced) -> int | None:
        memory: dict[Rule, Any] = {Rule.KO: None, Rule.SUPERKO: set(), Rule.THREEFOLD: Counter()}
        rule = self.options.rule
        return traced(_FUNCTIONS[rule])(self.history[0], self.moves, 0, memory[rule])

    def standing(self, now: Snapshot) -> int:
        """How many moves are on the board. One that is stopped has been taken back."""
        return now.count("play") - now.count("repeat")

    def remembered(self, now: Snapshot) -> set[Position]:
        """The positions that the rule holds at a step."""
        call = now.latest("call")
        if call is None:
            return set()
        if self.options.rule is Rule.KO:
            return {call["before"]} - {None}
        played = now.count("play")
        forgets = self.mistake is _MISTAKES[Rule.SUPERKO]
        return set(self.history[call["n"] if forgets else 0 : played])

    def introduction(self) -> str:
        return _INTRODUCTIONS[self.options.rule] if self.moves else "Click a point to play a stone."

    def caption(self, now: Snapshot) -> Caption:
        board, n = now["board"], now["n"]
        player = NAMES[board.to_move]
        match now.kind:
            case "call":
                return Caption(
                    f"After {counted(n, 'move')}, {player} is to play in {self._name(board)}."
                )
            case "play":
                lost = len(board.lost_by(now["after"]))
                move = (
                    "passes" if self.moves[n] is None else f"plays {board.name_of(self.moves[n])}"
                )
                captures = f" and captures {counted(lost, 'stone')}" if lost else ""
                return Caption(f"Move {n + 1}: {player} {move}{captures}.", Tone.LOOKING)
            case "check":
                repeats = now["after"] in self.history[: n + 1]
                return Caption(self._judgement(now), Tone.CONFLICT if repeats else Tone.DONE)
            case "repeat":
                return Caption(
                    f"Base case: move {n + 1} is stopped, and its number returned.", Tone.CONFLICT
                )
            case "over":
                return Caption("Base case: there are no more moves, so return None.", Tone.DONE)
        return Caption(f"The call for move {n + 1} hands {now.value} back unchanged.", Tone.DONE)

    def _judgement(self, now: Snapshot) -> str:
        after, earlier = now["after"], self.history[: now["n"] + 1]
        name = self._name(after).capitalize()
        if after not in earlier:
            return f"{name} is new, so the move is allowed."
        back = f"{name} is back after {earlier[::-1].index(after) + 1} moves"
        if self.options.rule is Rule.THREEFOLD and not self.mistake:
            then = (
                "third time, so the rule stops play"
                if now.value
                else "second time, so play goes on"
            )
            return f"{back}: that is its {then}."
        if now.value:
            return f"{back}: the cycle closes, so the move is forbidden."
        return f"{back}, but the rule does not notice."

    def verdict(self, result: int | None) -> Caption:
        history, rule = self.history, self.options.rule
        repeats = [n for n, position in enumerate(history) if position in history[:n]]
        due = {
            Rule.KO: [n for n in repeats if history[n] == history[n - 2]],
            Rule.SUPERKO: repeats,
            Rule.THREEFOLD: [n for n in repeats if history[:n].count(history[n]) > 1],
        }[rule]
        if due and result != due[0]:
            text = (
                f"Wrong: move {due[0]} repeats {self._name(history[due[0]])}, and is not stopped."
            )
            return Caption(text, Tone.CONFLICT)
        if not repeats:
            return self.passed(f"No position came back in {counted(len(self.moves), 'move')}.")
        closing = result or repeats[0]
        length = history[closing - 1 :: -1].index(history[closing]) + 1
        if result:
            return self.passed(
                f"The rule stops move {result}, and so breaks a cycle of {length} moves."
            )
        if rule is Rule.KO:
            text = (
                f"The ko rule misses a cycle of {length} moves: one remembered position is too few."
            )
            return Caption(text, Tone.CONFLICT)
        return self.passed(
            f"A cycle of {length} moves closed, but no position occurred three times."
        )

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("play"), "move"), *super().counters(counts)]

    def _name(self, position: Position) -> str:
        return f"position {self.numbers[position]}"

    def show(self, name: str, value: Any) -> str | None:
        return (
            f"#{self.numbers[value]}" if isinstance(value, Position) else super().show(name, value)
        )

    def call_result(self, call: Call) -> str:
        return str(call.result)  # None is an answer here.

    def call_label(self, call: Call) -> str:
        return self._name(call.arguments["board"])

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps("play")

    def question(self, now: Snapshot) -> Question | None:
        check, move = now.trace[now.index + 1], now["n"] + 1
        answer = _RULINGS[(now["after"] in self.history[:move]) + bool(check.value)]
        prompt = f"Does move {move} repeat a position, and is it stopped?"
        asked = multiple_choice(prompt, answer, _RULINGS, self._judgement(check), check.index)
        return replace(asked, hides=("after",)) if asked else None  # Its number would tell.

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        triple = self.example(**_TRIPLE_KO)
        ready = {"Triple ko: ko rule against superko": (triple, triple.but(rule=Rule.SUPERKO))}
        return ready | super().pairs()
