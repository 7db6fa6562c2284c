"""Trees made to measure."""

from random import Random

from recursion_core.errors import InputError
from recursion_core.games.trees.tree import (
    ALICE_WINS,
    BOB_WINS,
    DRAW,
    MOST_CHILDREN,
    MOST_LEVELS,
    MOST_NODES,
    Tree,
)

NUMBERS = tuple(range(-20, 21))
OUTCOMES = ALICE_WINS, BOB_WINS, DRAW


def generate(depth: int, branching: int, seed: int, values: tuple[int, ...] = NUMBERS) -> Tree:
    if not 1 <= depth <= MOST_LEVELS:
        raise InputError(f"The depth must be from 1 to {MOST_LEVELS}, not {depth:,}.")
    if not 1 <= branching <= MOST_CHILDREN:
        raise InputError(f"The branching must be from 1 to {MOST_CHILDREN}, not {branching:,}.")
    nodes = sum(branching**level for level in range(depth + 1))
    if nodes > MOST_NODES:
        raise InputError(
            f"Depth {depth} with branching {branching} makes {nodes:,} nodes, "
            f"and the limit is {MOST_NODES:,}."
        )
    # Of a generator's methods, only `random` is promised never to change between Pythons.
    random = Random(seed).random

    def grow(levels: int) -> Tree:
        if not levels:
            return Tree(label=values[int(random() * len(values))])
        return Tree(tuple(grow(levels - 1) for _ in range(branching)))

    return grow(depth)
