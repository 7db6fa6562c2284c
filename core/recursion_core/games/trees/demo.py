"""The search of a hand-made tree."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.games.search import Notation, Search, SearchOptions
from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node, Value
from recursion_core.games.trees.ordering import Order, ordered
from recursion_core.games.trees.text import read_tree, write_tree
from recursion_core.games.trees.tree import (
    ALICE_WINS,
    BOB_WINS,
    DRAW,
    MOST_LEVELS,
    Path,
    Tree,
    TreeGame,
    in_other_notation,
    true_value,
)
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Caption, Counts, Scene, Snapshot, Tone
from recursion_core.words import counted, quoted

ORDER_NAMES = {Order.TYPED: "As typed", Order.BEST: "Best case", Order.WORST: "Worst case"}
LONGEST_PLAYER = 8


class Root(StrEnum):
    MAX = "max"
    MIN = "min"


class TreeOptions(SearchOptions, frozen=True):
    tree: str = "[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]"  # Its labels are in the chosen notation.
    depth: int | None = None  # None searches to the leaves.
    order: Order = Order.TYPED
    true_values: bool = False  # Show what a node is really worth, where the search left a bound.
    root: Root = Root.MAX
    players: tuple[str, str] = ("Alice", "Bob")  # The one who wants high values comes first.
    triangles: bool = False  # ▲ for the first player's nodes, and ▼ for the second's.

    @property
    def alice_starts(self) -> bool:
        return self.root is Root.MAX


def root_named(tree: Tree, root: Root) -> Root | None:
    """`min: [...]` only names the root, but whoever typed it may have meant the other player."""
    return next((each for each in Root if each == tree.name.lower() and each is not root), None)


def _check_players(players: tuple[str, str]) -> None:
    for name in players:
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_PLAYER):
            raise InputError(
                f"The player’s name {quoted(name)} must have 1 to {LONGEST_PLAYER} characters."
            )
    if players[0] == players[1]:
        raise InputError(f"Both players are called {quoted(players[0])}.")


class TreeDemo(SearchDemo[TreeOptions]):
    name = "game-tree"
    options_type = TreeOptions
    transposes = False
    game: TreeGame

    def set_up(self, progress: Progress) -> tuple[TreeGame, int]:
        options = self.options
        if options.depth is not None and not 1 <= options.depth <= MOST_LEVELS:
            raise InputError(
                f"The depth limit must be from 1 to {MOST_LEVELS}, not {options.depth:,}."
            )
        _check_players(options.players)
        alice, bob = self.players = options.players
        self.outcome_names: dict[float, str] = {
            ALICE_WINS: f"{alice} wins",
            DRAW: "a draw",
            BOB_WINS: f"{bob} wins",
        }
        typed, starts = read_tree(options.tree), options.alice_starts
        self.root_meant = root_named(typed, options.root)
        depth = min(options.depth or MOST_LEVELS, typed.height)
        progress.check()
        self._in_other_notation = write_tree(in_other_notation(typed, starts))
        progress.check()
        game = TreeGame(
            ordered(self._turned(typed), depth, options.order, progress, starts), starts
        )
        self.shown = self._turned(game.nodes[0])  # In the order and notation on the stage.

        ends = [
            node
            for path, node in zip(game.paths, game.nodes, strict=True)
            if len(path) == depth or (len(path) < depth and not node.children)
        ]
        self.leaves = len(ends)
        self.has_outcomes = all(not e.children and e.label in self.outcome_names for e in ends)
        if any(end.label is None for end in ends):
            self.note = (
                "At the depth limit, a node's estimate is the mean of the leaves below it, "
                "unless it is given one, as in ~5 [3, 8]."
            )
        if self.root_meant:
            self.note = (
                f"{quoted(typed.name)} is only the root’s name: "
                f"it is searched as {options.root.upper()}. {self.note}"
            ).strip()
        return game, depth

    def _turned(self, tree: Tree) -> Tree:
        """Turns labels for Alice into this notation's, and back."""
        return in_other_notation(tree, self.options.alice_starts) if self.options.negamax else tree

    def in_notation(self, notation: Notation) -> TreeOptions:
        """The same game, with its labels rewritten if they must be."""
        if notation is self.options.notation:
            return self.options
        return replace(self.options, notation=notation, tree=self._in_other_notation)

    def true_value(self, node: Node) -> Value:
        """What a search without pruning finds. At the end of a branch, that is its label."""
        tree, levels = self.game.nodes[node.position], max(0, self.depth - len(node.path))
        number = true_value(tree, levels, node.is_alices)
        turned = self.options.negamax and node.is_alices
        return Value(-number if turned else number, estimated=tree.height > levels)

    # Words

    def name_at(self, path: Path) -> str:
        if not path:
            return self.shown.name or "the root"
        return self.shown.at(path).name or f"leaf {path[-1]} of {self.name_at(path[:-1])}"

    def move_name(self, position: int, move: int) -> str:
        return self.game.nodes[position].children[move - 1].name or f"leaf {move}"

    def node_label(self, node: Node) -> str:
        return self.game.nodes[node.position].name

    def node_name(self, node: Node) -> str:
        return self.name_at(node.path)

    def call_label(self, call: Call) -> str:
        node = self.tree.node_of(call)
        return self.node_label(node) or (f"leaf {node.path[-1]}" if node.path else "root")

    def game_over(self, node: Node) -> str:
        if self.has_outcomes:
            return f"This leaf means {self.outcome_names[self.game.score(node.position)]}"
        return "A leaf is worth its label"

    def meaning(self, value: float) -> str:
        return self.outcome_names.get(value, "") if self.has_outcomes else ""

    def title_of(self, options: TreeOptions) -> str:
        extras = [ORDER_NAMES[options.order].lower()] * (options.order is not Order.TYPED)
        extras += [f"depth {options.depth}"] * (options.depth is not None)
        return ", ".join([super().title_of(options), *extras])

    @property
    def _shows_winning(self) -> bool:
        return self.has_outcomes and not (self.options.negamax or self.mistake)

    def introduction(self) -> str:
        search = "Alpha-beta" if self.options.prunes else "No pruning"
        if self._shows_winning:
            alice, bob = self.players
            own = "her node" if alice == "Alice" else f"{alice}’s node"
            return (
                f"{search}. {alice} wins at {own} if some child wins (existential), "
                f"and at {bob}’s if all do (universal)."
            )
        return f"{search}. {super().introduction()}"

    def caption(self, now: Snapshot) -> Caption:
        if self._shows_winning and now.kind == "return":
            node = self.tree.current(now)
            value = self.tree.value(node, now.index)
            # A bound such as ≥4 leaves open who wins.
            if value and (not value.relation or value.number != DRAW):
                return self._who_wins(node, value) or super().caption(now)
        caption = super().caption(now)
        if now.kind == "cut" and (saved := self._leaves_saved(self.tree.current(now))):
            return Caption(
                f"{caption.text[:-1]}: {counted(saved, 'leaf', 'leaves')}.", caption.tone
            )
        return caption

    def _leaves_saved(self, node: Node) -> int:
        """By a cut at a node. 0 if each skipped move is a leaf, which needs no saying."""
        skipped = [child for child in self.tree.children(node) if not child.call]
        levels = self.depth - len(node.path) - 1
        saved = sum(self.game.nodes[child.position].leaves(levels) for child in skipped)
        return saved if saved > len(skipped) else 0

    def _who_wins(self, node: Node, value: Value) -> Caption | None:
        wins, name = value.number == ALICE_WINS, self.node_name(node)
        if value.relation == ("≤" if wins else "≥"):
            return None
        if node.is_alices:
            children = "some child wins" if wins else "no child wins"
        else:
            children = "every child wins" if wins else "not every child wins"
        mover, result = self.players[not node.is_alices], self.outcome_names[value.number]
        return Caption(
            f"{mover} moves at {name}, and {children} for {self.players[0]}. "
            f"It returns {value}: {result}.",
            Tone.DONE,
        )

    def counters(self, counts: Counts) -> list[str]:
        leaves = f"{counts.count('leaf'):,} of {counted(self.leaves, 'leaf', 'leaves')}"
        return [leaves, *super().counters(counts)[1:]]

    # Teaching

    def switches(self) -> list[dict[str, Any]]:
        notations = (self.in_notation(notation) for notation in Notation)
        return [
            *({"search": search} for search in Search),
            *({"search": Search.ALPHABETA, "order": order} for order in Order),
            *({"notation": each.notation, "tree": each.tree} for each in notations),
            {"depth": None},
        ]

    def telling_pairs(self) -> dict[str, tuple[Scene, Scene]]:
        one, other = (self.scene(self.in_notation(notation)) for notation in Notation)
        pruning = self.scene(self.options).but(search=Search.ALPHABETA)
        pairs = super().telling_pairs() | {
            "Max/min against negamax": (one, other),
            "Best order against worst": (
                pruning.but(order=Order.BEST),
                pruning.but(order=Order.WORST),
            ),
        }
        if self.depth < self.shown.height:
            pairs["The depth limit against none"] = self.pair("depth", self.depth, None)
        return pairs
