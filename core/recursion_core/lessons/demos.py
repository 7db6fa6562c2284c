"""The catalogue of demos. A topic is imported when it is first used, which keeps launch quick."""

from typing import Any

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import Demo, Recording, Scene
from recursion_core.words import quoted

# The name that lessons save, and the topic. Each topic has a tab, which lists it in this order.
DEMOS = {
    "mergesort": "mergesort",
    "queens": "queens",
    "queens-count": "queens",
    "dependencies": "dependencies",
    "rebuild": "dependencies",
    "connect4-game": "connect4",
    "connect4-search": "connect4",
    "connect4-verdicts": "connect4",
    "tictactoe-game": "game_trees",
    "tictactoe-search": "game_trees",
    "game-tree": "game_trees",
    "binary-search": "classics",
    "prime": "classics",
    "tree-traversal": "classics",
    "folder-traversal": "classics",
    "exploration": "classics",
    "karatsuba": "classics",
    "strassen": "classics",
    "go-repetition": "classics",
    "your-code": "your_code",
}


def _demos_of(topic: str) -> list[type[Demo[Any]]]:
    match topic:
        case "mergesort":
            from recursion_core.sorting.demo import MergesortDemo

            return [MergesortDemo]
        case "queens":
            from recursion_core.queens.demo import QueensDemo
            from recursion_core.queens.growth import GrowthDemo

            return [QueensDemo, GrowthDemo]
        case "dependencies":
            from recursion_core.graphs.demos.order_demo import OrderDemo
            from recursion_core.graphs.demos.rebuild_demo import RebuildDemo

            return [OrderDemo, RebuildDemo]
        case "connect4":
            from recursion_core.games.connect4.game_demo import GameDemo as Connect4GameDemo
            from recursion_core.games.connect4.search_demo import Connect4SearchDemo
            from recursion_core.games.connect4.verdict_demo import VerdictDemo

            return [Connect4GameDemo, Connect4SearchDemo, VerdictDemo]
        case "game_trees":
            from recursion_core.games.tictactoe.game_demo import GameDemo as TicTacToeGameDemo
            from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo
            from recursion_core.games.trees.demo import TreeDemo

            return [TicTacToeGameDemo, TicTacToeSearchDemo, TreeDemo]
        case "classics":
            from recursion_core.classics.binary_search import BinarySearchDemo
            from recursion_core.classics.exploration import ExplorationDemo
            from recursion_core.classics.folder_traversal import FolderTraversalDemo
            from recursion_core.classics.go_repetition import GoRepetitionDemo
            from recursion_core.classics.karatsuba import KaratsubaDemo
            from recursion_core.classics.prime import PrimeDemo
            from recursion_core.classics.strassen import StrassenDemo
            from recursion_core.classics.tree_traversal import TreeTraversalDemo

            return [
                BinarySearchDemo,
                PrimeDemo,
                TreeTraversalDemo,
                FolderTraversalDemo,
                ExplorationDemo,
                KaratsubaDemo,
                StrassenDemo,
                GoRepetitionDemo,
            ]
        case "your_code":
            from recursion_core.programs.demo import ProgramDemo

            return [ProgramDemo]
    raise LookupError(f"no topic is called {topic}")


def demo_type(name: str) -> type[Demo[Any]]:
    if name not in DEMOS:
        raise InputError(f"There is no demo called {quoted(name)}.")
    return {demo.name: demo for demo in _demos_of(DEMOS[name])}[name]


def record_scene(scene: Scene, progress: Progress | None = None) -> Recording[Any]:
    return Recording(demo_type(scene.demo), scene, progress or Progress())
