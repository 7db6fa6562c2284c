"""The table of demos. Each is imported when it is first used."""

from pkgutil import resolve_name
from typing import Any

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import Demo, Recording, Scene
from recursion_core.words import quoted

DEMOS = {
    "mergesort": "sorting.demo:MergesortDemo",
    "queens": "queens.demo:QueensDemo",
    "queens-count": "queens.growth:GrowthDemo",
    "dependencies": "graphs.demos.order_demo:OrderDemo",
    "rebuild": "graphs.demos.rebuild_demo:RebuildDemo",
    "connect4-game": "games.connect4.game_demo:GameDemo",
    "connect4-search": "games.connect4.search_demo:Connect4SearchDemo",
    "tictactoe-game": "games.tictactoe.game_demo:GameDemo",
    "tictactoe-search": "games.tictactoe.search_demo:TicTacToeSearchDemo",
    "game-tree": "games.trees.demo:TreeDemo",
    "binary-search": "classics.binary_search:BinarySearchDemo",
    "prime": "classics.prime:PrimeDemo",
    "tree-traversal": "classics.tree_traversal:TreeTraversalDemo",
    "folder-traversal": "classics.folder_traversal:FolderTraversalDemo",
    "exploration": "classics.exploration:ExplorationDemo",
    "karatsuba": "classics.karatsuba:KaratsubaDemo",
    "strassen": "classics.strassen:StrassenDemo",
    "go-repetition": "classics.go_repetition:GoRepetitionDemo",
}


def demo_type(name: str) -> type[Demo[Any]]:
    if name not in DEMOS:
        raise InputError(f"There is no demo called {quoted(name)}.")
    found: type[Demo[Any]] = resolve_name(f"recursion_core.{DEMOS[name]}")
    return found


def record_scene(scene: Scene, progress: Progress | None = None) -> Recording[Any]:
    return Recording(demo_type(scene.demo), scene, progress or Progress())
