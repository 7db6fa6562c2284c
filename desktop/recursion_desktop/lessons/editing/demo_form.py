"""How a demo's slide plays: its range, its size of step, and the questions that it asks."""

from bisect import bisect_left
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from recursion_core.lessons.lesson import Point, Slide, point_at, step_at
from recursion_core.tracing import Recording, StepSize
from recursion_core.tracing.route import Route
from recursion_core.words import shortened
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.boxes import column, row
from recursion_desktop.lessons.editing.capture import Capture
from recursion_desktop.lessons.playing.lesson_player import FIRST, LAST, LessonPlayer
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Button, Menu, MenuButton, Picker, Toggle

_MILESTONES_LISTED = 16
_QUESTIONS_LISTED = 20


class DemoForm(QWidget):
    def __init__(
        self, tabs: TabSet, document: Document, lesson_player: LessonPlayer, capture: Capture
    ) -> None:
        super().__init__()
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player
        self.start = MenuButton("", partial(self._list_points, "start"), tip="The first step")
        self.end = MenuButton("", partial(self._list_points, "end"), tip="The last step")
        sizes = {size: size.value for size in StepSize}
        self.step_size = Picker("Step: {}", sizes, lambda size: self._set_view(step_size=size))
        self.predict = Toggle("Predict", lambda on: self._set_view(predict=on))
        self.ask = MenuButton("", self._list_questions, tip="Which Predict questions it asks")
        self.recapture = Button(
            "Replace with the screen",
            capture.recapture,
            tip="Keep the heading and notes, and take the rest from what is on screen",
        )
        rows = row(self.start, self.end), row(self.step_size, self.predict)
        self.setLayout(column(*rows, self.ask, self.recapture))

    def show_slide(self, slide: Slide) -> None:
        self.start.setText(f"From {self._name_of(slide, slide.start, 'start')}")
        self.end.setText(f"To {self._name_of(slide, slide.end, 'end')}")
        self.step_size.set_value(slide.view.step_size)
        self.predict.setChecked(slide.view.predict)
        self.ask.setVisible(slide.view.predict and len(slide.scenes) == 1)
        self.ask.setText(f"Questions: {'all' if slide.ask is None else f'{len(slide.ask)} chosen'}")

    def _set_view(self, **fields: Any) -> None:
        if slide := self._document.slide:
            self._document.revise(view=replace(slide.view, **fields))

    # The range

    def _recording(self, slide: Slide) -> Recording[Any] | None:
        """The slide's first recording, if it is on screen."""
        tab = self._tabs.current
        return tab.workspace.recording if tab.workspace.scenes == slide.scenes else None

    def _name_of(self, slide: Slide, point: Point | None, which: str) -> str:
        if point is None or (point == 0 and which == "start"):
            return which
        recording = self._recording(slide)
        return f"{step_at(recording, point, which == 'end'):,}" if recording else "…"

    def _list_points(self, which: str, menu: Menu) -> None:
        slide = self._document.slide
        assert slide
        chosen, choose = getattr(slide, which), partial(self._set_point, which)
        whole = 0 if which == "start" else None
        menu.add(f"The {which} of the run", partial(choose, whole), checked=chosen == whole)
        recording = self._recording(slide)
        if recording is None:
            show = partial(self._lesson_player.jump, self._document.selected)
            menu.add("Show the slide, to choose a step", show)
            return
        step, marks = self._tabs.current.player.own_step, recording.milestones
        menu.add(f"The step on screen ({step:,})", partial(choose, point_at(recording, step)))
        menu.addSeparator()
        first = max(1, bisect_left(marks, step) - _MILESTONES_LISTED // 2)
        for number in range(first, len(marks) - 1)[:_MILESTONES_LISTED]:
            caption = recording.caption(recording.at(marks[number])).text
            text = f"Step {marks[number]:,}: {shortened(caption, 70)}"
            menu.add(text, partial(choose, number), checked=chosen == number)

    def _set_point(self, which: str, point: Point | None) -> None:
        slide = self._document.slide
        assert slide
        fields: dict[str, Any] = {which: point}
        new, recording = replace(slide, **fields), self._recording(slide)
        end = new.end
        if (
            recording
            and end is not None
            and step_at(recording, new.start) > step_at(recording, end)
        ):
            fields = {"start": 0, "end": None} | fields  # The other end gives way.
        self._document.revise(**fields)
        self._lesson_player.jump(self._document.selected, FIRST if which == "start" else LAST)

    # The questions

    def _list_questions(self, menu: Menu) -> None:
        """Those that are chosen, and the next few from the step on screen."""
        slide, index = self._document.slide, self._document.selected
        assert slide
        menu.add("All of them", partial(self._document.revise, ask=None), checked=slide.ask is None)
        recording = self._recording(slide)
        if recording is None:
            menu.add("Show the slide, to choose some", partial(self._lesson_player.jump, index))
            return
        route = Route((recording,), slide.steps((recording,)), predict=True)
        first, last = route.steps[0], route.steps[-1]
        found = dict(islice(route.questions(first, last), _QUESTIONS_LISTED + 1))
        if has_more := len(found) > _QUESTIONS_LISTED:
            start = max(first, self._tabs.current.player.step)
            found = dict(islice(route.questions(start, last), _QUESTIONS_LISTED))
        chosen = slide.asked_steps(recording) or frozenset()
        for step in chosen:
            found.update(route.questions(step, step + 1))
        menu.addSeparator()
        for step, question in sorted(found.items()):
            text = f"Step {step:,}: {shortened(question.prompt, 70)}  ({question.answer.label})"
            toggled = tuple(
                point_at(recording, each) for each in sorted(chosen & found.keys() ^ {step})
            )
            menu.add(text, partial(self._set_questions, toggled, step), checked=step in chosen)
        if has_more or not found:
            words = "Go to another step for others" if has_more else "This range has no question"
            menu.add(words, menu.close, enabled=False)

    def _set_questions(self, ask: tuple[Point, ...], step: int) -> None:
        self._document.revise(ask=ask)
        self._lesson_player.jump(self._document.selected, step)
