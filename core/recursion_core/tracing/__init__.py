"""Run the real algorithm once, record it, and look at any moment of the recording.

Algorithm ──instrument──▶ Program ──recorder──▶ Trace ──[step]──▶ Snapshot
"""

from recursion_core.tracing.algorithm import Algorithm, Mistake
from recursion_core.tracing.demo import Caption, Demo, Options, Tone
from recursion_core.tracing.questions import Choice, Question, multiple_choice
from recursion_core.tracing.recorder import STEP_LIMIT, Tally, Traced
from recursion_core.tracing.recording import Recording, StepSize, first_difference
from recursion_core.tracing.scene import Scene
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import Call, Counts, Ending, Frame, Snapshot, Trace

__all__ = [
    "STEP_LIMIT",
    "Algorithm",
    "Call",
    "Caption",
    "Choice",
    "Counts",
    "Demo",
    "Ending",
    "Event",
    "Frame",
    "Mistake",
    "Options",
    "Question",
    "Recording",
    "Scene",
    "Snapshot",
    "StepSize",
    "Tally",
    "Tone",
    "Trace",
    "Traced",
    "first_difference",
    "multiple_choice",
]
