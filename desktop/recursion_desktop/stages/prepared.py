"""The table of stages, and a scene made ready to paint."""

from importlib import import_module
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Recording, Scene, Snapshot, Tone
from recursion_desktop.drawing.call_tree import CallTreePanel, CallTreeStage
from recursion_desktop.drawing.stage import Stage

# For each demo, the module under `stages` whose STAGES lists the ways to draw it.
STAGES = {
    "mergesort": "mergesort.stages",
    "queens": "queens.stage",
    "queens-count": "queens.growth_stage",
    "dependencies": "dependencies.stages",
    "rebuild": "dependencies.stages",
    "connect4-game": "connect4.game_stages",
    "connect4-search": "connect4.search_stages",
    "tictactoe-game": "game_trees.tictactoe_game",
    "tictactoe-search": "game_trees.tictactoe_search",
    "game-tree": "game_trees.hand_made",
    "binary-search": "classics.binary_search",
    "prime": "classics.prime",
    "tree-traversal": "classics.tree_traversal",
    "folder-traversal": "classics.folder_traversal",
    "exploration": "classics.exploration",
    "karatsuba": "classics.karatsuba",
    "strassen": "classics.strassen",
    "go-repetition": "classics.go_repetition",
}


class PreparedScene(Struct, frozen=True):
    recording: Recording[Any]
    stage: Stage[Any]
    call_tree: CallTreePanel

    def caption(self, now: Snapshot) -> Caption:
        """A chart speaks for itself, whatever the step."""
        if self.stage.follows_steps:
            return self.recording.caption(now)
        return Caption(self.stage.describe(now), Tone.PLAIN)

    def counters(self, now: Snapshot) -> str:
        return self.recording.counters(now) if self.stage.follows_steps else ""

    def with_stage(self, name: str, progress: Progress) -> "PreparedScene":
        return replace(self, stage=stage_type(self.recording, name)(self.recording, progress))

    def copy(self, progress: Progress) -> "PreparedScene":
        """With a stage of its own, for another thread to paint while the window paints this one."""
        copied = self.with_stage(self.stage.name, progress)
        for name in self.stage.entries:
            setattr(copied.stage, name, getattr(self.stage, name))
        return copied


def tab_of(scene: Scene) -> str:
    """The folder of the tab that shows a scene."""
    return STAGES[scene.demo].partition(".")[0]


def stage_types(recording: Recording[Any]) -> list[type[Stage[Any]]]:
    """The stages that suit a recording, the best first."""
    module = import_module(f"recursion_desktop.stages.{STAGES[recording.scene.demo]}")
    own = [stage for stage in module.STAGES if stage.suits(recording)]
    return [*own, CallTreeStage] if any(stage.shows_code for stage in own) else own


def stage_type(recording: Recording[Any], name: str) -> type[Stage[Any]]:
    suited = stage_types(recording)
    return next((stage for stage in suited if stage.name == name), suited[0])


def prepare_scenes(
    scenes: tuple[Scene, ...], name: str, progress: Progress
) -> tuple[PreparedScene, ...]:
    """Record scenes and lay out their stages. This is a worker's job."""
    recordings = [record_scene(scene, progress) for scene in scenes]
    return tuple(
        PreparedScene(each, stage_type(each, name)(each, progress), CallTreePanel(each, progress))
        for each in recordings
    )


def playable_steps(prepared: tuple[PreparedScene, ...], steps: range | None = None) -> range:
    """Those of `steps`, or of the whole run, to stop at. A chart has one stop: the last."""
    steps = steps or range(max(each.recording.last for each in prepared) + 1)
    return steps if any(each.stage.follows_steps for each in prepared) else steps[-1:]
