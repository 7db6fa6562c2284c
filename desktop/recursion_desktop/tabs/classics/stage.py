"""Where released demos import `ClassicStage` from."""

from recursion_desktop.stages.classics.stage import ClassicStage

__all__ = ["ClassicStage"]
