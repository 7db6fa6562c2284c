"""Two runs side by side: which steps stand together, and the verdict that they end on."""

import re
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Tone
from recursion_core.tracing.recording import Recording, StepSize
from recursion_core.tracing.sites import Event
from recursion_core.tracing.trace import Ending
from recursion_core.words import counted

Recordings = Sequence[Recording[Any]]

_COUNTER = re.compile(r"([\d,]+)(?: of [\d,]+)? (\D+)")
_BAD_ENDINGS = {
    Ending.OVERFLOW: "a stack overflow",
    Ending.EXCEPTION: "an error",
    Ending.TIME: "too long a run",
    Ending.MEMORY: "too much memory",
    Ending.OUTPUT: "too much output",
}


class Verdict(NamedTuple):
    headline: str  # Such as "17 comparisons against 12", the left side first.
    detail: str
    tone: Tone = Tone.DONE


class Timeline:
    """The steps that are played, for one recording or for two.

    The side that comes first to a shared milestone waits there for the other. A pair has one
    step more than its sides need, for the verdict.
    """

    def __init__(
        self,
        lasts: Sequence[int],
        meetings: Iterable[tuple[int, int]] = (),
        verdict: Verdict | None = None,
    ) -> None:
        self._lasts, self._verdict = lasts, verdict
        self._starts = array("i", [0])  # The timeline's step at each meeting,
        self._sides = [array("i", [0]) for _ in lasts]  # and each side's own.
        for meeting in meetings:
            self._starts.append(self._when_all_reach(meeting))
            for steps, step in zip(self._sides, meeting, strict=True):
                steps.append(step)
        self.last = self._when_all_reach(lasts) + (len(lasts) > 1)

    def _when_all_reach(self, targets: Sequence[int]) -> int:
        ways = (target - steps[-1] for target, steps in zip(targets, self._sides, strict=True))
        return self._starts[-1] + max(ways, default=0)

    def own_step(self, side: int, step: int) -> int:
        place, steps = max(bisect_right(self._starts, step) - 1, 0), self._sides[side]
        waits_at = steps[place + 1] if place + 1 < len(steps) else self._lasts[side]
        return min(steps[place] + step - self._starts[place], waits_at)

    def step_of(self, side: int, own_step: int) -> int:
        """When a side shows one of its steps. For a shared milestone, when both do."""
        place = bisect_right(self._sides[side], own_step) - 1
        return self._starts[place] + own_step - self._sides[side][place]

    def verdict_at(self, step: int) -> Verdict | None:
        return self._verdict if step >= self.last else None


# A pair's timeline takes a while to find, and lasts as long as its recordings.
_found: WeakKeyDictionary[Recording[Any], WeakKeyDictionary[Recording[Any], Timeline]]
_found = WeakKeyDictionary()


def timeline_of(recordings: Recordings, progress: Progress | None = None) -> Timeline:
    lasts = [recording.last for recording in recordings]
    if len(recordings) < 2:
        return Timeline(lasts)
    left, right = recordings
    partners = _found.setdefault(left, WeakKeyDictionary())
    if right not in partners:
        meetings = _shared_milestones(left, right, progress or Progress())
        partners[right] = Timeline(lasts, meetings, verdict_of(recordings))
    return partners[right]


def next_stop(recordings: Recordings, step: int, size: StepSize) -> int:
    timeline = timeline_of(recordings)
    if size is StepSize.DETAIL:
        return min(step + 1, timeline.last)
    return min(
        (stop for stop in _stops_near(recordings, step, size) if stop > step), default=timeline.last
    )


def previous_stop(recordings: Recordings, step: int, size: StepSize) -> int:
    if size is StepSize.DETAIL:
        return max(step - 1, 0)
    return max((stop for stop in _stops_near(recordings, step, size) if stop < step), default=0)


def _stops_near(recordings: Recordings, step: int, size: StepSize) -> Iterator[int]:
    timeline = timeline_of(recordings)
    for side, recording in enumerate(recordings):
        own = timeline.own_step(side, step)
        # A side that is waiting may be on a stop that has not yet come for the pair.
        for near in (
            recording.before(own, size),
            recording.after(own - 1, size),
            recording.after(own, size),
        ):
            yield timeline.step_of(side, near)


def _shared_milestones(
    left: Recording[Any], right: Recording[Any], progress: Progress
) -> Iterator[tuple[int, int]]:
    """All of them if they match one for one, or else those at the same place in the call tree."""
    if left.scene.demo != right.scene.demo:
        return
    mine, theirs = left.milestones[1:-1], right.milestones[1:-1]
    if len(mine) == len(theirs) and all(
        left.at(a).kind == right.at(b).kind
        for a, b in paced(zip(mine, theirs, strict=True), progress)
    ):
        yield from zip(mine, theirs, strict=True)
        return
    places: dict[Hashable, int] = {}
    known, passed = dict(_named(right, theirs, places, progress)), 0
    for name, step in _named(left, mine, places, progress):
        if known.get(name, 0) > passed:
            passed = known[name]
            yield step, passed


def _named(
    recording: Recording[Any], steps: Sequence[int], places: dict[Hashable, int], progress: Progress
) -> Iterator[tuple[Hashable, int]]:
    """Each step with its kind, its call's place in the tree, and how often both have come."""
    place_of, children = array("i"), Counter[int]()
    for parent in paced(recording.trace.call_parent, progress):
        children[parent] += 1
        above = place_of[parent] if 0 <= parent < len(place_of) else -1
        place_of.append(places.setdefault((above, children[parent]), len(places)))
    times = Counter[Hashable]()
    for step in paced(steps, progress):
        now = recording.at(step)
        name = now.kind, place_of[now.call.index] if now.has_call else -1
        times[name] += 1
        yield (name, times[name]), step


def verdict_of(recordings: Recordings) -> Verdict:
    left, right = recordings
    endings = [each.caption(each.at(each.last)) for each in recordings]
    titles = f"{left.title}  ·  against  ·  {right.title}"
    work = _work(left), _work(right)
    bad = [_BAD_ENDINGS.get(each.trace.ending) for each in recordings]
    if any(bad):
        sides = [
            fault or " ".join(next(iter(done.values())))
            for fault, done in zip(bad, work, strict=True)
        ]
        headline = f"{sides[0]} each" if sides[0] == sides[1] else " against ".join(sides)
        return Verdict(headline[0].upper() + headline[1:], titles, Tone.CONFLICT)
    if all(each.trace.ending is Ending.STEP_LIMIT for each in recordings):
        return Verdict("Neither finishes within the step limit", titles, Tone.CONFLICT)
    detail = titles
    for each, ending, other in zip(recordings, endings, endings[::-1], strict=True):
        is_broken, went_wrong = bool(each.scene.mistake), ending.tone is Tone.CONFLICT
        if is_broken and went_wrong and ending != other and each.trace.ending is Ending.RESULT:
            return Verdict("The mistake shows", ending.text, Tone.CONFLICT)
        if is_broken or (went_wrong and other.tone is not Tone.CONFLICT):
            detail = f"{each.title}. {ending.text}"  # Or less work would look like a win.
    # Of two algorithms, only the calls are the same thing.
    units = work[0] if left.scene.demo == right.scene.demo else ["call"]
    common = [(work[0][unit], work[1][unit]) for unit in units if unit in work[1]]
    (mine, unit), (theirs, _) = next(((a, b) for a, b in common if a[0] != b[0]), common[0])
    headline = f"{mine} {unit} each" if mine == theirs else f"{mine} {unit} against {theirs}"
    return Verdict(headline[0].upper() + headline[1:], detail)


def _work(recording: Recording[Any]) -> dict[str, tuple[str, str]]:
    """The last counters, and the calls, as a number and a unit under the unit's singular."""
    end = recording.at(recording.last)
    counters = [*recording.demo.counters(end), counted(end.count(Event.CALL), "call")]
    least = "at least " if recording.trace.ending is Ending.STEP_LIMIT else ""
    work: dict[str, tuple[str, str]] = {}
    for found in filter(None, map(_COUNTER.fullmatch, counters)):
        singular = re.sub(r"s\b", "", found[2].replace("leaves", "leaf"))
        work.setdefault(singular, (least + found[1], found[2]))
    return work
