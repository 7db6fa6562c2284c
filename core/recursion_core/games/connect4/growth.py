"""How the work of each search grows with depth, measured on one position."""

from msgspec import Struct

from recursion_core.games.connect4.position import CELLS, Position, disc_count
from recursion_core.games.connect4.searching import Connect4, Order
from recursion_core.games.search import Search, SearchOptions, search
from recursion_core.progress import Progress
from recursion_core.words import counted

# The chart ends where minimax passes this many nodes: at depth 6 until columns fill.
_ENOUGH_NODES = 20_000
_MOST_DEPTH = 10
_CLAIMED_SAVING = 12

VARIANTS = {
    "minimax": (SearchOptions(search=Search.MINIMAX), Order.LEFT),
    "alpha-beta": (SearchOptions(), Order.LEFT),
    "+ centre first": (SearchOptions(), Order.CENTRE),
    "+ remembering": (SearchOptions(remember=True), Order.CENTRE),
}


class Growth(Struct, frozen=True):
    nodes: dict[str, list[int]]  # For each variant, at depths 1, 2, 3 and so on.

    def saving(self, variant: str, depth: int) -> float:
        """How many times fewer nodes than minimax."""
        return self.nodes["minimax"][depth - 1] / self.nodes[variant][depth - 1]

    def factor(self, variant: str) -> float:
        """What a level multiplies the nodes by. Pruning goes in pairs of levels, so take four."""
        nodes = self.nodes[variant][-5:]
        return float((nodes[-1] / nodes[0]) ** (1 / max(1, len(nodes) - 1)))

    def summary(self) -> str:
        plain, pruned = self.nodes["minimax"], self.nodes["alpha-beta"]
        work = f"minimax visits {counted(plain[-1], 'node')} and alpha-beta {pruned[-1]:,}"
        return f"At depth {len(plain)} {work}, for the same value."

    def findings(self) -> list[tuple[str, str]]:
        """Two common claims for pruning, and what the measurements say of each."""
        deep = len(self.nodes["minimax"])
        left, centre = self.saving("alpha-beta", deep), self.saving("+ centre first", deep)
        saving = f"{left:,.1f} times fewer nodes at depth {deep}, or {centre:,.1f} centre first"
        if deep > 2:
            saving += f"; {self.saving('alpha-beta', 2):.1f} times at depth 2"
        before, after = self.factor("minimax"), self.factor("alpha-beta")
        growth = f"nodes grow ×{after:.1f} a level (minimax ×{before:.1f})"
        verdict = "It still is" if after >= 2 and deep >= 4 else "Too many games end early to tell"
        return [
            (f"Is alpha-beta {_CLAIMED_SAVING} times faster?", f"{saving}."),
            ("No longer exponential?", f"{verdict}: {growth}."),
        ]


def measure_growth(start: Position, progress: Progress) -> Growth:
    deepest = min(_MOST_DEPTH, CELLS - disc_count(start))
    measured: dict[str, list[int]] = {name: [] for name in VARIANTS}
    for depth in range(1, deepest + 1):
        for name, (options, order) in VARIANTS.items():
            game = (Connect4 if options.prunes else _Unscored)(start, order)
            measured[name].append(search(game, depth, options, progress).nodes)
        if measured["minimax"][-1] > _ENOUGH_NODES:
            break
    return Growth(measured)


class _Unscored(Connect4):
    """Minimax visits the same nodes whatever their scores, and is twice as quick without."""

    def score(self, position: Position) -> int:
        return 0
