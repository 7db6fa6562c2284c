"""The user's own program as a demo. Preparing it reads a recording, and runs none of their code."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from recursion_core.errors import InputError
from recursion_core.programs.captions import Narrator
from recursion_core.programs.endings import ending_sentence, notes
from recursion_core.programs.examples import (
    FIRST_EXAMPLE,
    example_call,
    example_source,
    is_harmless,
)
from recursion_core.programs.growth import growth_of
from recursion_core.programs.outline import Outline
from recursion_core.programs.phrases import argument_texts, brief, label, signature
from recursion_core.programs.questions import Examiner
from recursion_core.programs.recording import record
from recursion_core.programs.repeats import Repeats
from recursion_core.programs.replay import replay
from recursion_core.programs.source import parse_call
from recursion_core.programs.stored import Log, damaged, fingerprint, unpack
from recursion_core.programs.trace import Moment, ProgramFrame
from recursion_core.programs.values import Thing
from recursion_core.programs.waiting import working
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Call,
    Caption,
    Counts,
    Demo,
    Ending,
    Event,
    Frame,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
)
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted, one_line, quoted, shortened


class NotRecorded(InputError):
    """The code is waiting for Run."""


class ProgramOptions(Options, frozen=True):
    """Either `source` with its `recording`, as Run makes them, or else one of our examples."""

    source: str = ""
    call: str = ""
    input: str = ""
    name: str = ""  # Of its file.
    recording: str = ""
    example: str = ""
    puzzle: bool = False  # The code is hidden, and no caption quotes it.


class ProgramDemo(Demo[ProgramOptions]):
    name = "your-code"
    options_type = ProgramOptions
    runs_unrecorded = False

    def prepare(self, progress: Progress) -> None:
        options = self.options
        self.source, self.call, self.input = options.source, options.call, options.input
        self.file_name = options.name
        if options.source or options.recording:
            outline, log = Outline(self.source), self._stored_log()
        else:
            self._choose_example()
            outline = Outline(self.source)
            log = record(outline, self.source, self.call, self.input, None, progress)
        self.trace = replay(log, outline, progress)
        self.repeats = Repeats(self.trace, progress)
        self.growth = growth_of(log, parse_call(self.call))
        self.title = shortened(one_line(self.call), 60) or self.file_name or "Your code"
        self.note = " ".join(notes(self.trace))
        self._narrator = Narrator(self.trace, self.repeats, options.puzzle)
        self._examiner = Examiner(self.trace, self.repeats, self._narrator)

    def _stored_log(self) -> Log:
        if not self.options.recording:
            raise NotRecorded("This code has no recording yet. Run it in the Your Code tab.")
        log = unpack(self.options.recording)
        if log.made_from != fingerprint(self.source, self.call, self.input):
            raise damaged("it was made from other code, or with another call or input")
        return log

    def _choose_example(self) -> None:
        name = self.options.example or FIRST_EXAMPLE
        self.source, self.file_name = example_source(name), f"{name}.py"
        own_call = example_call(name)
        self.call = self.call or own_call
        if not is_harmless(self.call, own_call, self.source):
            raise InputError(
                f"The call {quoted(self.call)} needs Run: without it, an example takes only "
                "one of its own functions, with plain values."
            )

    def own_trace(self) -> Trace:
        return self.trace

    def run(self, traced: Traced) -> Any:
        raise InputError("Your own code runs only when you press Run.")

    # Words

    def introduction(self) -> str:
        return f"What will {self.title} do?" if self.call else "The program starts at its top."

    def caption(self, now: Snapshot) -> Caption:
        return self._narrator.caption(self.trace[now.index])

    def verdict(self, result: Any) -> Caption:
        trace = self.trace
        work = counted(len(trace.steps("call")), "call")
        if not self.call:
            return Caption(f"The program has finished, after {work}.", Tone.DONE)
        if result is None:
            return Caption(f"{self.title} has finished after {work}, with no result.", Tone.DONE)
        text = shortened(one_line((trace.end.result or "")[:200]), 80)
        if " at 0x" in text or (isinstance(result, Thing) and text.endswith("…")):
            text = brief(result, 60)
        return Caption(f"{self.title} gives {text}, after {work}.", Tone.DONE)

    def last_caption(self) -> Caption | None:
        if self.trace.ending is Ending.RESULT:
            return None
        return Caption(ending_sentence(self.trace), Tone.CONFLICT)

    def counters(self, counts: Counts) -> list[str]:
        calls = counts.count("call")
        found = [counted(calls, "call")]
        if self.trace.steps("recall"):
            found.append(f"{counts.count('recall'):,} remembered")
        elif self.repeats.steps and self.repeats.is_complete and isinstance(counts, Moment):
            found.append(f"{calls - bisect_right(self.repeats.steps, counts.index):,} different")
        return found

    def show(self, name: str, value: Any) -> str | None:
        return brief(value, 40)

    def signature(self, call: Call) -> str:
        return signature(call)

    def call_label(self, call: Call) -> str:
        return ", ".join(argument_texts(call, 20))

    def call_result(self, call: Call) -> str | None:
        if self.trace.has_failed(call):
            return brief(call.result, 60).partition(":")[0]
        return None if call.result is None else label(call.result, 24)

    def frame_variables(self, frame: Frame) -> dict[str, Any]:
        variables = frame.variables.items()
        return {n: v for n, v in variables if not (isinstance(v, Thing) and v.kind == "code")}

    def frame_state(self, frame: Frame) -> str:
        if not isinstance(frame, ProgramFrame) or frame.callee == NO_CALL:
            return ""
        worked = None if self.options.puzzle else working(frame)
        return f"waits: {shortened(worked.text, 80)}" if worked else "waits"

    # Teaching

    def milestones(self, trace: Trace) -> Iterable[int]:
        """Each result, as it is handed back."""
        return trace.steps_where(lambda site: site.event is Event.RETURN)

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return self._examiner.steps()

    def question(self, now: Snapshot) -> Question | None:
        return self._examiner.question(now.index)
