"""For each demo that takes input of any size, a scene and one with about ten times the work."""

from functools import partial
from random import Random

from recursion_core.tracing import Scene


def _chain(nodes):
    return "\n".join(f"n{n}: n{n + 1}" for n in range(nodes))


def _digits(count):
    return "".join(Random(count).choices("123456789", k=count))


def _matrix(size, seed):
    """With the longest entries allowed, which cost the most."""
    entry = partial(Random(seed).randrange, -(10**9), 10**9)
    return "; ".join(" ".join(str(entry() / 1000) for _ in range(size)) for _ in range(size))


def _binary_tree(size, first=1):
    left = size // 2
    if size <= 1:
        return str(first) if size else "_"
    right = _binary_tree(size - left - 1, first + left + 1)
    return f"{first}({_binary_tree(left, first + 1)}, {right})"


def _game_tree(depth, random):
    return [_game_tree(depth - 1, random) for _ in range(3)] if depth else random.randrange(99)


def _web(nodes):
    return "\n".join(f"n{n} -> n{(n * k + 1) % nodes}" for n in range(nodes) for k in (1, 2))


_DRAWN_GAME = "111111222222333333544444455555666666777777"
_SIZED = {
    "mergesort": ((1000, 10_000), lambda n: {"preset": "random", "size": n}),
    "queens": ((8, 10), lambda n: {"size": n, "find": "all"}),
    "dependencies": ((10_000, 100_000), lambda n: {"text": _chain(n)}),
    "rebuild": ((10_000, 100_000), lambda n: {"text": _chain(n), "changed": [f"n{n}"]}),
    "connect4-game": ((4, 36), lambda n: {"moves": _DRAWN_GAME[:n], "players": ["human"] * 2}),
    "tictactoe-game": ((1, 9), lambda n: {"moves": "513746289"[:n], "players": ["human"] * 2}),
    "connect4-search": ((4, 5), lambda n: {"moves": "", "depth": n, "search": "minimax"}),
    "tictactoe-search": (("XO./.../...", "X../.../..."), lambda board: {"board": board}),
    "game-tree": ((5, 7), lambda n: {"tree": str(_game_tree(n, Random(n))), "search": "minimax"}),
    "binary-search": ((1000, 10_000), lambda n: {"items": str([*range(n)]), "key": "1"}),
    "prime": ((99_999_989, 9_999_999_967), lambda n: {"number": str(n)}),
    "tree-traversal": ((50, 500), lambda n: {"tree": _binary_tree(n)}),
    "folder-traversal": ((199, 1990), lambda n: {"paths": [f"f{k}.txt" for k in range(n)]}),
    "exploration": ((20, 200), lambda n: {"graph": _web(n)}),
    "karatsuba": ((24, 100), lambda n: {"x": _digits(n), "y": _digits(n)[::-1]}),
    "strassen": ((8, 16), lambda n: {"x": _matrix(n, 1), "y": _matrix(n, 2)}),
}

SMALL_AND_LARGE = {
    name: tuple(Scene(name, options(size)) for size in sizes)
    for name, (sizes, options) in _SIZED.items()
}
MILLION_STEPS = (
    Scene("queens", {"size": 12, "find": "all"}),
    Scene("connect4-search", {"moves": "", "depth": 8, "search": "minimax"}),
    Scene("tictactoe-search", {"board": ".../.../..."}),
)
