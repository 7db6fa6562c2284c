"""Perfect moves first in 200 games against the other levels and random play, and must win all.

    python tests/benchmarks/match.py

The levels are repeatable, so each game after an opponent's first gives it a few random moves to
start with. The baseline is the strongest depth-limited level in Perfect's place.
"""

import sys
import time
from collections import Counter
from random import Random

from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.levels import LEVELS
from recursion_core.games.connect4.opponents import PERFECT
from recursion_core.games.connect4.position import CELLS, EMPTY, has_won, play
from recursion_core.progress import Progress

GAMES = 200
RANDOM = "random"
OPPONENTS = (*LEVELS, RANDOM)
BASELINE = max(LEVELS, key=lambda name: LEVELS[name].depth)


def play_game(red, yellow, random_moves, random):
    """The moves, and how it ended for Red."""
    moves, position = "", EMPTY
    while columns := GameDemo.legal(position):
        if len(moves) % 2 == 0:
            column = GameDemo.choose(moves, red, Progress())
        elif yellow == RANDOM or len(moves) // 2 < random_moves:
            column = random.choice(columns)
        else:
            column = GameDemo.choose(moves, yellow, Progress())
        moves, position = f"{moves}{column}", play(position, column)
    if not has_won(position):
        return moves, "drawn"
    return moves, "won" if len(moves) % 2 else "lost"


def play_match(red):
    """No two games of a match are the same."""
    random, seen = Random(1), set()
    results = {opponent: Counter() for opponent in OPPONENTS}
    for number in range(GAMES):
        opponent = OPPONENTS[number % len(OPPONENTS)]
        for random_moves in range(CELLS):
            moves, result = play_game(red, opponent, random_moves, random)
            if moves not in seen:
                break
        seen.add(moves)
        results[opponent][result] += 1
    return results, len(seen)


def tally(result):
    return f"{result['won']:>3} won {result['drawn']:>2} drawn {result['lost']:>2} lost"


def main():
    started = time.process_time()
    (perfect, different), (baseline, _) = play_match(PERFECT), play_match(BASELINE)
    print(f"{'against':<10} {'Perfect':<27} {BASELINE.capitalize()} (baseline)")
    for opponent in OPPONENTS:
        print(f"{opponent:<10} {tally(perfect[opponent]):<27} {tally(baseline[opponent])}")
    total = sum(perfect.values(), Counter())
    print(f"{'all':<10} {tally(total):<27} {tally(sum(baseline.values(), Counter()))}")
    print(f"{different} different games; {time.process_time() - started:.0f} s of CPU time")
    return int(total["won"] < GAMES)


if __name__ == "__main__":
    sys.exit(main())
