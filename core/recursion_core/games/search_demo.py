"""What the demos of every game's search share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from recursion_core.games.game import Game
from recursion_core.games.search import Notation, Search, SearchOptions, search
from recursion_core.games.search_tree import BrokenSearchTree, Node, SearchTree, Value, written
from recursion_core.games.search_words import UNNAMED, Narrator
from recursion_core.games.searched_game import SearchedGame
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Counts,
    Demo,
    Ending,
    Event,
    Frame,
    Mistake,
    Question,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.words import counted

OptionsT = TypeVar("OptionsT", bound=SearchOptions)

SEARCH_NAMES = {Search.MINIMAX: "Minimax", Search.ALPHABETA: "Alpha-beta"}
NOTATION_NAMES = {Notation.MAXMIN: "Max/min", Notation.NEGAMAX: "Negamax"}

_GREEK = ("alpha", "α"), ("beta", "β")  # As on slides, and short enough for the code panel.

WINDOW_MISTAKE = "window"  # It needs alpha and beta.
# Each mistake has one name in both notations.
_MISTAKES = {
    Notation.MAXMIN: (
        Mistake("sides", "Both players maximise", "value = minimax(", "value = maximin("),
        Mistake(
            WINDOW_MISTAKE,
            "α and β swapped",
            "minimax(game, child, depth - 1, alpha, beta)",
            "minimax(game, child, depth - 1, beta, alpha)",
        ),
    ),
    Notation.NEGAMAX: (
        Mistake("sides", "Sign not turned", "return -best", "return best"),
        Mistake(WINDOW_MISTAKE, "α and β not swapped", "-beta, -alpha", "-alpha, -beta"),
    ),
}


class SearchDemo(Demo[OptionsT]):
    players = ("Alice", "Bob")  # The one who wants high values comes first.
    # For a value that stands for a forced win and is put in words: the winner's moves.
    moves_to_win: Callable[[float], int | None] = staticmethod(lambda _: None)
    transposes = True  # Can different moves lead to one position? If not, memory is no help.
    tree: SearchTree

    # What each game says

    @abstractmethod
    def set_up(self, progress: Progress) -> tuple[Game, int]:
        """Read and check the options. Returns the game and how many moves to look ahead."""

    @abstractmethod
    def move_name(self, position: int, move: int) -> str:
        """As it reads after "Alice tries"."""

    def node_label(self, node: Node) -> str:
        """A character or two beside a node in the tree."""
        return str(node.path[-1]) if node.path else ""

    def node_name(self, node: Node) -> str:
        """As it reads before "is worth"."""
        return UNNAMED if node.path else "the root"

    def game_over(self, node: Node) -> str:
        """Why a leaf has no moves. Its value follows."""
        return "The game is over"

    def meaning(self, value: float) -> str:
        """What the root's value, given for Alice, amounts to. It follows a colon."""
        return ""

    def title_of(self, options: OptionsT) -> str:
        """Tells the variants apart."""
        extras = ["negamax"] * options.negamax + ["remembering"] * options.remember
        return ", ".join([SEARCH_NAMES[options.search], *extras])

    # Running

    def prepare(self, progress: Progress) -> None:
        options = self.options
        self.game, self.depth = self.set_up(progress)
        self.alice_starts = self.game.alice_to_move(self.game.start)
        self.depth_limit = max(self.depth_limit, self.depth + 1)
        self.title = self.title_of(options)
        without = "" if options.remember else "game.memory"
        self.algorithm = Algorithm(
            options.functions, shared=("game",), without=without, wording=_GREEK
        )
        self.mistakes = _MISTAKES[options.notation][: 1 + options.prunes]

    def run(self, traced: Traced) -> float:
        options = self.options
        # The recorder does the reporting and cancelling here.
        game = SearchedGame(self.game, options.negamax, options.remember, Progress())
        first = options.functions[0 if self.alice_starts else -1]
        return traced(first)(game, self.game.start, self.depth, *options.window())

    def study(self, trace: Trace, progress: Progress) -> None:
        kind = BrokenSearchTree if self.mistake else SearchTree
        negamax = self.options.negamax
        self.tree = kind(self.game, self.depth, negamax, self.moves_to_win, trace, progress)
        if self.mistake and trace.ending is Ending.RESULT:
            self._correct = search(self.game, self.depth, SearchOptions(), progress)

    def result_without_animation(self, progress: Progress) -> str:
        if self.mistake:
            counts = self.tally(progress)
            correct = search(self.game, self.depth, SearchOptions(), progress)
            text = (
                f"The root returns {written(counts.result)}, and a correct search returns "
                f"{written(self._at_root(correct.value))}."
            )
            return f"{text} In all: {counted(counts.count(Event.CALL), 'node')}."
        outcome = search(self.game, self.depth, self.options, progress)
        text = self._choice(outcome.best, outcome.value, outcome.met_limit)
        return f"{text} In all: {counted(outcome.nodes, 'node')}."

    # Words

    def introduction(self) -> str:
        alice, bob = self.players
        if self.options.negamax:
            rule = "A value is for the player who has just moved, so it is −max(children)."
        else:
            rule = f"Values are for {alice}: high is good. {bob} wants them low."
        return f"{alice if self.alice_starts else bob} is to move. {rule}"

    def caption(self, now: Snapshot) -> Caption:
        return Narrator(self, now).caption()

    def verdict(self, result: float) -> Caption:
        end = len(self.tree.trace)
        best = self.tree.best_child(self.tree.root, end)
        move = best.path[-1] if best else None
        if self.mistake:
            return self._check(result, move)
        known = self.tree.value(self.tree.root, end)
        estimated = bool(known and known.estimated)
        return Caption(self._choice(move, self._at_root(result), estimated), Tone.DONE)

    def _at_root(self, value: float) -> float:
        """Turns a value for Alice into what the root returns, and back."""
        return -value if self.options.negamax and self.alice_starts else value

    def _choice(self, move: int | None, number: float, estimated: bool) -> str:
        """The number is for Alice."""
        mover, meaning = self.players[not self.alice_starts], self.meaning(number)
        owner = mover if self.options.negamax else self.players[0]
        value = Value(number if owner == self.players[0] else -number, estimated=estimated)
        worth = f"worth {value} to {owner}" + (f": {meaning}" if meaning else "")
        if move is None:
            return f"There is no move to choose, and the root is {worth}."
        largest = "the largest child, " if self.options.negamax else ""
        picks = f"{mover} picks {largest}{self.move_name(self.game.start, move)}"
        return f"{picks}: {meaning}." if self.moves_to_win(number) else f"{picks}, {worth}."

    def _check(self, result: float, move: int | None) -> Caption:
        correct = self._correct
        got, wanted = map(self.tree.worded, (result, self._at_root(correct.value)))
        if move is not None and correct.best is not None and move != correct.best:
            mine, right = (self.move_name(self.game.start, m) for m in (move, correct.best))
            text = f"it picks {mine} and returns {got}; a correct search picks {right}"
            text += f" and returns {wanted}"
        elif got != wanted:
            text = f"it picks the right move but returns {got}; a correct search returns {wanted}"
        else:
            return Caption(
                "Right all the same: the mistake does not show on this input.", Tone.DONE
            )
        return Caption(f"Wrong: {text}.", Tone.CONFLICT)

    def counters(self, counts: Counts) -> list[str]:
        counters = [counted(counts.count(Event.CALL), "node")]
        if self.options.prunes and isinstance(counts, Snapshot):
            counters.append(counted(self.tree.cuts_by(counts.index), "cut"))
        if self.options.remember:
            counters.append(f"{counts.count('recall'):,} recalled")
        return counters

    def show(self, name: str, value: Any) -> str | None:
        if name in ("node", "child", "moves"):
            return None
        return str(self.tree.worded(value)).removeprefix("a ")

    def frame_variables(self, frame: Frame) -> dict[str, Any]:
        variables = frame.variables
        return {name: variables[name] for name in ("α", "β", "best") if name in variables}

    def call_label(self, call: Call) -> str:
        return self.node_label(self.tree.node_of(call))

    def call_result(self, call: Call) -> str | None:
        value = self.tree.value(self.tree.node_of(call), call.last)
        if value and value.moves:
            return f"{value.relation} {self.show('result', value.number)}".strip()
        return str(value)

    # Teaching

    def milestones(self, trace: Trace) -> Iterable[int]:
        """Each cut, and each of the root's moves as its value is taken."""
        root = self.tree.root
        return [*self.tree.cuts, *(c.last + 1 for c in self.tree.taken(root, len(trace) - 1))]

    def question_steps(self, trace: Trace) -> Iterable[int]:
        if self.options.prunes:
            return trace.steps("update")
        return (step - 1 for step in trace.steps("return"))  # Each node's last update.

    def question(self, now: Snapshot) -> Question | None:
        return Narrator(self, now).question()

    def switches(self) -> list[dict[str, Any]]:
        """The changes of options that Compare offers."""
        memories = (False, True) if self.transposes else (False,)
        searches = [{"search": s, "remember": r} for r in memories for s in Search]
        return [*searches, *({"notation": notation} for notation in Notation)]

    def variants(self) -> dict[str, Scene]:
        every = (replace(self.options, **changes) for changes in self.switches())
        broken = {m.title: self.scene(self.options, m.name) for m in self.mistakes}
        return {self.title_of(options): self.scene(options) for options in every} | broken

    def telling_pairs(self) -> dict[str, tuple[Scene, Scene]]:
        """The ready-made comparisons of correct searches."""
        pairs = {
            "Minimax against alpha-beta": self.pair("search", *Search),
            "Max/min against negamax": self.pair("notation", *Notation),
        }
        if self.transposes:
            pairs["Forgetting against remembering"] = self.pair("remember", False, True)
        return pairs

    def pair(self, option: str, one: Any, other: Any) -> tuple[Scene, Scene]:
        scene = self.scene(self.options)
        return scene.but(**{option: one}), scene.but(**{option: other})

    def pairs(self) -> dict[str, tuple[Scene, Scene]]:
        return self.telling_pairs() | super().pairs()
