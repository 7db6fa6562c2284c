"""The ways to draw mergesort."""

from recursion_desktop.stages.mergesort.bars import BarStage
from recursion_desktop.stages.mergesort.tree import TreeStage
from recursion_desktop.stages.mergesort.work import GrowthStage, LevelStage

STAGES = (TreeStage, BarStage, LevelStage, GrowthStage)
