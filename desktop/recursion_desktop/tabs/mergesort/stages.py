"""The ways to draw mergesort."""

from recursion_desktop.tabs.mergesort.bars import BarStage
from recursion_desktop.tabs.mergesort.tree import TreeStage
from recursion_desktop.tabs.mergesort.work import GrowthStage, LevelStage

STAGES = (TreeStage, BarStage, LevelStage, GrowthStage)
