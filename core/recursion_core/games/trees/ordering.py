"""The orders of children in which alpha-beta looks at the fewest leaves, and at the most.

"Best move first" and "worst move first" are nearly right. Ties, subtrees of different sizes and
cuts from far above make them miss, so the orders that can matter are tried.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.games.trees.tree import Tree, TreeGame
from recursion_core.progress import Progress


class Order(StrEnum):
    TYPED = "typed"
    BEST = "best"
    WORST = "worst"


class _Plan(Struct, frozen=True):
    """Some siblings in an order, and how many leaves the search looks at in them."""

    leaves: int = 0
    trees: tuple[Tree, ...] = ()

    def __add__(self, later: "_Plan") -> "_Plan":
        return _Plan(self.leaves + later.leaves, self.trees + later.trees)


def ordered(
    tree: Tree, depth: int, order: Order, progress: Progress, alice_starts: bool = True
) -> Tree:
    """The labels must be for Alice."""
    if order is Order.TYPED:
        return tree
    game, best = TreeGame(tree, alice_starts), order is Order.BEST
    pick: Callable[..., _Plan] = min if best else max

    @cache
    def children(node: int) -> tuple[int, ...]:
        moves = game.moves(node) if len(game.paths[node]) < depth else ()
        return tuple(sorted((game.play(node, move) for move in moves), key=value, reverse=best))

    @cache
    def value(node: int) -> float:
        """As in negamax: for the player who has just moved."""
        if children(node):
            return -max(map(value, children(node)))
        return -game.score(node) if game.alice_to_move(node) else game.score(node)

    @cache
    def plan(node: int, alpha: float, beta: float) -> _Plan:
        progress.report("Reordering the children")
        if not children(node):
            return _Plan(1, (game.nodes[node],))
        below = siblings(children(node), alpha, beta)
        return _Plan(below.leaves, (replace(game.nodes[node], children=below.trees),))

    def in_turn(nodes: tuple[int, ...], alpha: float, beta: float) -> _Plan:
        """For siblings that cannot raise alpha."""
        return sum((visit(node, alpha, beta) for node in nodes), _Plan())

    def visit(node: int, alpha: float, beta: float) -> _Plan:
        return plan(node, -beta, -alpha) if children(node) else plan(node, -inf, inf)

    @cache
    def siblings(nodes: tuple[int, ...], alpha: float, beta: float) -> _Plan:
        """Only the ones that raise alpha involve a choice. The rest go last, or first for worst."""
        raisers = tuple(node for node in nodes if value(node) > alpha)
        if not raisers:
            return in_turn(nodes, alpha, beta)
        if best:
            early, waiting = _Plan(), nodes
            firsts = tuple(node for node in raisers if value(node) >= min(beta, value(nodes[0])))
        else:
            early, waiting = in_turn(nodes[: -len(raisers)], alpha, beta), raisers
            firsts = raisers if any(map(children, raisers)) else raisers[:1]
        plans = (starting_with(first, waiting, alpha, beta) for first in firsts)
        return early + pick(plans, key=lambda each: each.leaves)

    def starting_with(first: int, nodes: tuple[int, ...], alpha: float, beta: float) -> _Plan:
        rest = tuple(node for node in nodes if node != first)
        if value(first) >= beta:
            return visit(first, alpha, beta) + _Plan(0, tuple(game.nodes[node] for node in rest))
        return visit(first, alpha, beta) + siblings(rest, value(first), beta)

    return plan(game.start, -inf, inf).trees[0]
