"""The tasks that a lesson offers, the choice among them, and their versions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recursion_core.errors import InputError
from recursion_core.lessons.demos import record_scene
from recursion_core.lessons.lesson import MAX_SLIDES, Lesson, Slide
from recursion_core.progress import Progress
from recursion_core.tasks import classics, games, graphs, products, programs, queens, sorting
from recursion_core.tasks.bugs import find_the_bug
from recursion_core.tasks.questions import own_question, predict_question
from recursion_core.tasks.task import Chance, Kind, Task
from recursion_core.tracing import Recording, Scene
from recursion_core.words import counted, quoted

_TOPICS = (sorting, queens, games, graphs, classics, products, programs)
KINDS: tuple[Kind, ...] = tuple(kind for topic in _TOPICS for kind in topic.KINDS)

NONE = "none"  # As a choice of tasks.

# Of each kind; of any other, two.
_MOST_USUAL = {"game-tree": 4, "order": 3, "calls": 3, "bug": 3, "question": MAX_SLIDES}
_TRIES = 60
_LEEWAY = 0.15  # Of the effort; one more or less is always near enough.


class Offer(Struct, frozen=True):
    kind: str
    slide: int  # From 1.
    task: Task  # On the lesson's own input.
    scene: Scene | None = None
    maker: Kind | None = None  # None if it has no variants.


# The dialog asks again at every tick, and recording a program takes a process.
_latest: tuple[Lesson, list[Offer]] | None = None


def offers_of(lesson: Lesson, progress: Progress) -> list[Offer]:
    """In the lesson's order, each once. A number, from 1, stands for each."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not lesson:
        _latest = latest = lesson, _Finder(lesson, progress).offers()
    return latest[1]


class _Finder:
    def __init__(self, lesson: Lesson, progress: Progress) -> None:
        self._lesson, self._progress = lesson, progress
        # A lesson that never turns Predict on has all its slides asked about.
        self._asks_all = not any(slide.view.predict for slide in lesson.slides)
        self._has_task: dict[str, bool] = {}  # For each scene that has been looked at.
        self._recording: Recording[Any] | None = None

    def offers(self) -> list[Offer]:
        found: dict[str, Offer] = {}
        for number, slide in enumerate(self._lesson.slides, 1):
            self._progress.report("Looking for tasks", (number - 1) / len(self._lesson.slides))
            try:
                for offer in self._of_slide(slide, number):
                    found.setdefault(repr(offer.task), offer)
            except InputError as error:
                raise InputError(f"Slide {number}: {error}") from error
        return list(found.values())

    def _recorded(self, scene: Scene) -> Recording[Any]:
        if self._recording is None or self._recording.scene != scene:
            self._recording = record_scene(scene, self._progress)
        return self._recording

    def _of_slide(self, slide: Slide, number: int) -> Iterator[Offer]:
        if slide.question:
            yield Offer(
                "question", number, own_question(slide, self._lesson.heading_of(number - 1))
            )
        scenes = [scene.untitled() for scene in slide.scenes]
        for scene in scenes:
            if repr(scene) not in self._has_task:
                whole = list(self._whole_tasks(scene, number))
                self._has_task[repr(scene)] = bool(whole)
                yield from whole
        asks = len(scenes) == 1 and (slide.view.predict or self._asks_all)
        if not asks or self._has_task[repr(scenes[0])]:
            return
        if task := predict_question(slide, self._recorded(scenes[0])):
            yield Offer("predict", number, task, scenes[0])

    def _whole_tasks(self, scene: Scene, number: int) -> Iterator[Offer]:
        for kind in (kind for kind in KINDS if scene.demo in kind.demos):
            correct = self._recorded(scene.broken(None))
            if task := _make(kind, correct, scene.mistake, None, self._progress):
                yield Offer("bug" if scene.mistake else kind.name, number, task, scene, kind)


def _make(
    kind: Kind,
    correct: Recording[Any],
    mistake: str | None,
    chance: Chance | None,
    progress: Progress,
) -> Task | None:
    task = kind.make(correct, chance)
    if task is None or mistake is None:
        return task
    return find_the_bug(record_scene(correct.scene.broken(mistake), progress), correct, task)


# Choosing


def usual(offers: Sequence[Offer]) -> list[int]:
    """A few of each kind: of those with one title, the one that takes most work.

    Predict's questions are a last resort.
    """
    best: dict[object, int] = {}
    asking = {offer.slide for offer in offers if offer.kind == "question"}
    for number, offer in enumerate(offers, 1):
        if offer.kind in ("calls", "bug") and offer.slide - 1 in asking:
            continue  # It and the question that leads up to it would answer each other.
        key: object = number if offer.kind == "question" else offer.task.title
        if offer.kind == "order":
            key = key, bool(offer.task.form)  # With a cycle, and without.
        if offer.scene and offer.scene.demo == "your-code" and offer.maker:
            best.setdefault(offer.task.figures[0], number)  # One for each program.
        elif offer.task.effort > offers[best.setdefault(key, number) - 1].task.effort:
            best[key] = number
    numbers, taken = [], Counter[str]()
    for number in sorted(best.values()):
        kind = offers[number - 1].kind
        taken[kind] += 1
        if taken[kind] <= _MOST_USUAL.get(kind, 2):
            numbers.append(number)
    return [number for number in numbers if offers[number - 1].kind != "predict"] or numbers


def read_choice(text: str, offers: Sequence[Offer]) -> list[int]:
    """`1,3-5`, `bug,calls` or `all`, in the order typed. Nothing means the usual ones."""
    if text == NONE:
        return []
    numbers: list[int] = []
    every = range(1, len(offers) + 1)
    for word in re.sub(r"\s*[-–]\s*", "-", text.lower()).replace(",", " ").split():
        if span := re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", word):
            first, last = int(span[1]), int(span[2] or span[1])
            found = list(every[first - 1 : last]) if 1 <= first <= last <= len(offers) else []
        else:
            found = [number for number in every if word in ("all", offers[number - 1].kind)]
        if not found:
            kinds = ", ".join(dict.fromkeys(offer.kind for offer in offers))
            raise InputError(
                f"There is no task {quoted(word)}: this lesson has "
                f"{counted(len(offers), 'task')}, of the kinds {kinds}."
            )
        numbers += found
    return list(dict.fromkeys(numbers)) or usual(offers)


# Versions


def versions_of(
    chosen: Sequence[Offer], count: int, seed: int, progress: Progress
) -> list[list[Task]]:
    """A lone version with seed 1 keeps the lesson's inputs. No other does if new ones can be
    found, since the class has seen those worked."""
    columns, is_own = [], count == seed == 1
    faulty = {offer.scene.demo for offer in chosen if offer.scene and offer.scene.mistake}
    for done, offer in enumerate(chosen):
        progress.report("Making the versions", done / len(chosen))
        tasks = [offer.task] if is_own else list(islice(variants(offer, seed, progress), count))
        if offer.scene and offer.scene.demo in faulty:  # The right code would show up the bug.
            tasks = [replace(task, code=None) for task in tasks]
        columns.append(tasks)
    return [list(version) for version in zip(*columns, strict=True)]


def variants(offer: Offer, seed: int, progress: Progress) -> Iterator[Task]:
    """Without end. Once no new one is found, the lesson's own comes, and then all again."""
    found = [offer.task]
    for task in _new_variants(offer, seed, progress):
        found.append(task)
        yield task
    while True:
        yield from found


def _new_variants(offer: Offer, seed: int, progress: Progress) -> Iterator[Task]:
    kind, scene = offer.maker, offer.scene
    if kind is None or scene is None:
        return
    chance = Chance(f"{seed} {offer.kind} {offer.task.statement} {offer.task.blanks}")
    own = latest = record_scene(scene.broken(None), progress)
    seen, misses = [offer.task], 0
    while misses < _TRIES and (other := kind.vary(own, chance)):
        progress.check()
        if other != latest.scene:
            latest = record_scene(other, progress)
        task = _make(kind, latest, scene.mistake, chance, progress)
        misses += 1
        if task and _is_like(task, offer.task) and task not in seen:
            seen.append(task)
            misses = 0
            yield task


def _is_like(task: Task, model: Task) -> bool:
    near = abs(task.effort - model.effort) <= max(1, _LEEWAY * model.effort)
    return near and task.form == model.form
