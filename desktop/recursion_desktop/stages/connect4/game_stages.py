"""The ways to draw a game of Connect 4."""

from recursion_desktop.stages.connect4.game_stage import AnalysisStage, GameStage
from recursion_desktop.stages.connect4.review_stage import ReviewStage

STAGES = (GameStage, AnalysisStage, ReviewStage)
