"""The slowest reply of each depth-limited Connect 4 level, against a target of one second.

Random positions are searched for their number of nodes. The hardest are then changed a move at a
time, keeping any change that makes them harder, and the level's reply to the worst is timed.
"""

import sys
import time
from random import Random

from recursion_core.errors import InputError
from recursion_core.games.connect4.levels import LEVELS, Level
from recursion_core.games.connect4.position import COLUMNS, format_moves
from recursion_core.games.connect4.search_demo import Connect4SearchDemo
from recursion_core.games.connect4.searching import game_to_search
from recursion_core.games.search import search

TARGET = 1.0
POSITIONS, CHANGES = 200, 150


def nodes(level: Level, moves: list[int]) -> int:
    options = Connect4SearchDemo.options_of(level.scene(moves))
    try:
        return search(game_to_search(options), level.depth, options).nodes
    except InputError:  # A full column, or a finished game.
        return 0


def hardest_and_typical(level: Level) -> tuple[list[int], list[int]]:
    random = Random(1)
    games = [random.choices(COLUMNS, k=random.randrange(24)) for _ in range(POSITIONS)]
    ranked = sorted((count, moves) for moves in games if (count := nodes(level, moves)))
    worst = ranked[-1]
    for _ in range(CHANGES):
        moves = worst[1].copy()
        place = random.randrange(len(moves) + 1)
        moves[place : place + 1] = [random.choice(COLUMNS)]
        worst = max(worst, (nodes(level, moves), moves))
    return worst[1], ranked[len(ranked) // 2][1]


def timed(level: Level, moves: list[int]) -> tuple[float, int]:
    start = time.process_time()
    reply = level.reply(moves)
    return time.process_time() - start, reply.nodes


def main() -> int:
    slowest = 0.0
    for level in LEVELS.values():
        hardest, typical = hardest_and_typical(level)
        (worst, most), (usual, median) = timed(level, hardest), timed(level, typical)
        slowest = max(slowest, worst)
        print(
            f"{level.name:<9} depth {level.depth}  median {median:>6,} nodes {usual:.3f} s  "
            f"worst {most:>6,} nodes {worst:.3f} s (target {TARGET:.0f} s)  {format_moves(hardest)}"
        )
    return int(slowest > TARGET)


if __name__ == "__main__":
    sys.exit(main())
