"""Why that move? The answer first: a verdict on each column, then one column's line a step."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from recursion_core.games.connect4.position import CELLS, disc_count
from recursion_core.games.connect4.reasons import Reasons
from recursion_core.games.connect4.search_demo import MOST_DEPTH
from recursion_core.games.connect4.searching import Connect4Options, game_to_search
from recursion_core.games.connect4.verdicts import Verdicts, judge
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Caption,
    Counts,
    Demo,
    Scene,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.words import counted, listed

_MOST_DEPTHS = 6  # That are set side by side.


def go_through(columns: Sequence[int]) -> int:
    if len(columns) == 1:
        return columns[0]
    return go_through(columns[1:])


class Sight(Struct, frozen=True):
    """What one depth sees, and the column that it chooses."""

    depth: int
    verdicts: Verdicts
    best: int


class VerdictDemo(Demo[Connect4Options]):
    """It has the options of the search that it sums up, so that each leads to the other."""

    name = "connect4-verdicts"
    options_type = Connect4Options
    algorithm = Algorithm((go_through,))

    def prepare(self, progress: Progress) -> None:
        depth = self.options.depth
        self.title = f"Verdicts at depth {depth}"
        game = game_to_search(self.options, MOST_DEPTH)
        self.position = game.start

        def sight(depth: int) -> Sight:
            verdicts = judge(game.start, depth, progress)
            best = max(game.moves(game.start), key=lambda column: verdicts[column].value)
            return Sight(depth, verdicts, best)

        self.sights = [sight(each) for each in range(1, depth + 1)[-_MOST_DEPTHS:]]
        self.verdicts, self.best = self.sights[-1].verdicts, self.sights[-1].best
        self.reasons = Reasons(self.position, self.verdicts, self.best)
        # The losing columns come first, and the chosen one last.
        self.columns = sorted(self.verdicts, key=lambda c: (c == self.best, c in self.reasons.safe))

        self.missed: Sight | None = None  # The next depth, if it sees that the choice loses.
        if depth < _MOST_DEPTHS and self.verdicts[self.best].kind == "open":
            deeper = sight(depth + 1)
            self.missed = deeper if deeper.verdicts[self.best].kind == "loses" else None

    def run(self, traced: Traced) -> int:
        return traced(go_through)(self.columns)

    def last_step(self, trace: Trace) -> int:
        """Each call is a column. The returns would show nothing new."""
        return len(self.columns)

    def milestones(self, trace: Trace) -> Iterable[int]:
        return range(len(self.columns) + 1)

    def column_at(self, now: Snapshot) -> int | None:
        """The one whose line is shown."""
        return self.columns[min(now.index, len(self.columns)) - 1] if now.index else None

    # Words

    def introduction(self) -> str:
        return self.reasons.choice()

    def caption(self, now: Snapshot) -> Caption:
        column = self.column_at(now) or self.best
        return Caption(self.reasons.column(column), self.verdicts[column].tone)

    def verdict(self, result: int) -> Caption:
        return Caption(self.reasons.choice(), Tone.DONE)

    def counters(self, counts: Counts) -> list[str]:
        return [f"depth {self.options.depth}"]

    def lesson_of_depths(self, column: int | None) -> str:
        """How deep one must look to see a column's fate, or failing that, any column's."""
        depth = self.options.depth
        if self.missed and column == self.best:
            return f"Depth {depth} falls into a trap: one move deeper, column {column} loses."
        decided = [verdict for verdict in self.verdicts.values() if verdict.moves]
        if column and self.verdicts[column].moves:
            decided = [self.verdicts[column]]
        if not decided and disc_count(self.position) + depth >= CELLS:
            return f"Depth {depth} sees to the end of the game."
        if not decided:
            return f"Up to depth {depth} no forced win shows, so estimates decide."
        wins = [verdict for verdict in decided if verdict.kind == "wins"]
        needed = min(len(v.line) for v in wins) if wins else max(len(v.line) for v in decided)
        thing = "win" if wins else "threat" if needed == 2 else "trap"
        deep = f"The {thing} is {counted(needed, 'move')} deep"
        if needed == 1:
            return f"{deep}, so every depth sees it."
        blind = listed([str(each) for each in range(1, needed)])
        blind = f"1 to {needed - 1}" if needed > 4 else blind
        return f"{deep}, so {'depth' if needed == 2 else 'depths'} {blind} cannot see it."


def examples() -> dict[str, Scene]:
    scene = VerdictDemo.scene(Connect4Options())
    return {
        "Verdicts: only two columns escape the trap after 443": scene,
        "Verdicts: a forced block": scene.but(moves="44325"),
        "Verdicts: a double threat": scene.but(moves="4433", depth=3),
    }
