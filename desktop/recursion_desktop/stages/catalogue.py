"""The catalogue of stages. A topic is imported when it is first used, which keeps launch quick.

A stage declares the demo that it draws in its base class, as in `ClassicStage[PrimeDemo]`.
"""

from typing import Any, get_args, get_origin

from recursion_core.lessons.demos import DEMOS
from recursion_core.progress import Progress
from recursion_core.tracing import Demo, Recording, Scene
from recursion_desktop.drawing.call_tree import CallTreeStage
from recursion_desktop.drawing.stage import Stage
from recursion_desktop.stages.notes import NO_NOTES, Notes


def _stages_of(topic: str) -> list[type[Stage[Any]]]:
    """Of one demo's stages, the best comes first."""
    match topic:
        case "mergesort":
            from recursion_desktop.stages.mergesort import bars, growth, levels, tree

            return [tree.TreeStage, bars.BarStage, levels.LevelStage, growth.GrowthStage]
        case "queens":
            from recursion_desktop.stages.queens import gallery, growth_stage, stage

            return [
                stage.FirstSearchStage,
                stage.BoardStage,
                stage.WholeSearchStage,
                stage.TreeStage,
                gallery.GalleryStage,
                gallery.SymmetryStage,
                growth_stage.GrowthStage,
            ]
        case "dependencies":
            from recursion_desktop.stages.dependencies.stages import GraphStage, WideGraphStage

            return [WideGraphStage, GraphStage]
        case "connect4":
            from recursion_desktop.stages.connect4 import game_stage, review_stage, search_stages
            from recursion_desktop.stages.connect4.verdict_stage import VerdictStage

            return [
                game_stage.GameStage,
                game_stage.AnalysisStage,
                review_stage.ReviewStage,
                search_stages.TreeStage,
                search_stages.BoardStage,
                search_stages.GrowthStage,
                VerdictStage,
            ]
        case "game_trees":
            from recursion_desktop.stages.game_trees.hand_made import HandMadeStage, PracticeStage
            from recursion_desktop.stages.game_trees.leaves import LeavesStage
            from recursion_desktop.stages.game_trees.tictactoe_game import GameStage
            from recursion_desktop.stages.game_trees.tictactoe_search import BoardTreeStage

            return [GameStage, BoardTreeStage, HandMadeStage, LeavesStage, PracticeStage]
        case "classics":
            from recursion_desktop.stages.classics import (
                binary_search,
                exploration,
                folder_traversal,
                go_repetition,
                karatsuba,
                prime,
                products,
                shapes,
                strassen,
                tree_traversal,
            )

            return [
                binary_search.RangeStage,
                prime.DivisionStage,
                tree_traversal.TreeStage,
                folder_traversal.FolderStage,
                exploration.GraphStage,
                karatsuba.WorkingStage,
                strassen.WorkingStage,
                products.GrowthStage,
                go_repetition.PositionsStage,
                shapes.ShapesStage,
            ]
        case "your_code":
            from recursion_desktop.stages.your_code import (
                calls,
                data,
                growth_chart,
                merged,
                stairs,
                turtle,
            )

            return [
                turtle.TurtleStage,
                data.DataStage,
                data.BarsStage,
                data.CellsStage,
                stairs.StairsStage,
                calls.ProgramTreeStage,
                merged.MergedStage,
                growth_chart.GrowthStage,
            ]
    raise LookupError(f"no topic is called {topic}")


def _declared_demo(stage: Any) -> type[Demo[Any]]:
    [declared] = get_args(stage.__orig_bases__[-1])
    demo: type[Demo[Any]] = get_origin(declared) or declared
    return demo


def tab_of(scene: Scene) -> str:
    """The name of the tab that shows a scene."""
    return DEMOS[scene.demo]


def demos_in(tab: str) -> list[str]:
    """The names of a tab's demos, in the order in which it lists them."""
    return [name for name, topic in DEMOS.items() if topic == tab]


def stage_types(recording: Recording[Any]) -> list[type[Stage[Any]]]:
    """The stages that suit a recording, the best first. The call tree can draw any demo."""
    own = [
        stage
        for stage in _stages_of(tab_of(recording.scene))
        if isinstance(recording.demo, _declared_demo(stage)) and stage.suits(recording)
    ]
    if any(issubclass(stage, CallTreeStage) for stage in own):
        return own
    return [*own, CallTreeStage] if not own or any(stage.shows_code for stage in own) else own


def notes_for(recording: Recording[Any], progress: Progress) -> Notes:
    if tab_of(recording.scene) != "your_code":
        return NO_NOTES
    from recursion_desktop.stages.your_code.notes import ProgramNotes

    return ProgramNotes(recording.demo, progress)


def stage_type(recording: Recording[Any], name: str) -> type[Stage[Any]]:
    suited = stage_types(recording)
    return next((stage for stage in suited if stage.name == name), suited[0])
