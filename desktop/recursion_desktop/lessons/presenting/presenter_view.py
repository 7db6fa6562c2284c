"""What the lecturer alone sees: the notes, the next step, the pending answer and a clock."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTime, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from recursion_core.tracing import Question
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.lessons.presenting.preview import (
    Preview,
    caption_at,
    look_ahead,
    paint_preview,
    preview_of,
)
from recursion_desktop.pages.panel import paint_heading
from recursion_desktop.pages.slides.frame import describe_takeaway
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.stages.prepared import playable_steps
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.look import Look, look

_DESIGNED_FOR = 1200, 700  # It has a scale of its own, since the projector sets the app's.
_GAP, _TOP, _ANSWER = 12, 64, 104
_LAG_MS = 40  # The class's picture is painted first, and quick presses are drawn once.


class PresenterView(QWidget):
    leave_wanted = Signal()

    def __init__(
        self,
        tabs: TabSet,
        document: Document,
        lesson_player: LessonPlayer,
        stopwatch: QElapsedTimer,
        buttons: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self.setWindowTitle("Presenter view")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocus()  # Or Enter would press the first button.
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player
        self._stopwatch, self._style, self._is_blank = stopwatch, "", False
        self.heading = self.answer = ""
        self.now = self.next = Preview("")
        self.notes = QPlainTextEdit(self, readOnly=True, placeholderText="No notes")
        self.notes.setAccessibleName("Notes")
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        acts = {**buttons, "Reset the timer": self._reset_timer, "Leave": self.leave_wanted.emit}
        self.buttons = {text: Button(text, act) for text, act in acts.items()}
        for button in self.buttons.values():
            button.setParent(self)
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._refresh)
        self._ticker = QTimer(self, interval=1000)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        for signal in (tabs.changed, tabs.chosen):
            signal.connect(self._refresh_soon)
        for signal in (self._lesson_player.changed, self._lesson_player.slide_cache.recorded):
            signal.connect(self._refresh_soon)
        self._refresh()

    def set_blank(self, is_blank: bool) -> None:
        self._is_blank = is_blank
        self.update()

    def restyle(self, style: str) -> None:
        """In the window's theme, but at the size that suits this screen."""
        self._style = style
        px = Look(scale=self._scale).px
        self.setStyleSheet(
            f"{style}"
            f"QPlainTextEdit {{ font-size: {px(22)}px; padding: {px(10)}px; }}"
            f"QPushButton {{ font-size: {px(15)}px; min-height: 0; padding: 0; }}"
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_wanted.emit()

    # What it says

    @property
    def clock(self) -> str:
        minutes, seconds = divmod(self._stopwatch.elapsed() // 1000, 60)
        return f"{minutes}:{seconds:02} so far    {QTime.currentTime().toString('HH:mm')}"

    def _reset_timer(self) -> None:
        self._stopwatch.restart()
        self._tick()

    def _tick(self) -> None:
        self.update(0, 0, self.width(), round(_TOP * self._scale))

    def _refresh_soon(self) -> None:
        if not self._lag.isActive():
            self._lag.start()

    def _refresh(self) -> None:
        lesson_player, lesson, tab = self._lesson_player, self._document.lesson, self._tabs.current
        index = lesson_player.index if lesson_player.following else None
        if index is None:
            self.heading, notes = (
                tab.workspace.recording.title if tab.workspace.recording else "",
                "",
            )
        else:
            self.heading = f"{index + 1} of {len(lesson.slides)}:  {lesson.name_of(index)}"
            notes = lesson.slides[index].notes
        if notes != self.notes.toPlainText():
            self.notes.setPlainText(notes)
        self.now, self.next = self._previews(tab, index)
        asked = self.now.question
        self.answer = _answer(asked) if asked else ""
        self.setAccessibleDescription(f"Next: {self.next.words} {self.answer}")
        self.update()

    def _previews(self, tab: DemoTab, index: int | None) -> tuple[Preview, Preview]:
        lesson_player, player, prepared = self._lesson_player, tab.player, tab.playback.prepared
        here = Preview(
            tab.playback.captions[0].caption.text, prepared, player.step, player.question
        )
        if index is not None and (reading := lesson_player.reading):
            pages = [*map(preview_of, lesson_player.pages), self._after_slide(index)]
            if lesson_player.on_heading:
                return Preview(self._document.lesson.title), pages[0]
            return pages[reading.place], pages[reading.place + 1]
        if index is not None and not lesson_player.on_stage:
            unready = Preview(lesson_player.failure or "The slide is being recorded.")
            if not lesson_player.on_heading:
                return unready, self._after_slide(index)
            heading = Preview(self._document.lesson.heading_of(index))
            return heading, here if tab.workspace.in_lesson else unready
        if not player.recordings:
            return Preview(""), Preview("")
        if index is not None and player.at_end and (takeaway := lesson_player.takeaway):
            concluded = replace(here, words=describe_takeaway(takeaway))
            if not lesson_player.on_takeaway:
                return here, concluded
            here = concluded
        return here, self._after_slide(index) if player.at_end else look_ahead(player, prepared)

    def _after_slide(self, index: int | None) -> Preview:
        lesson = self._document.lesson
        if index is None:
            return Preview("This is the last step.")
        if index + 1 == len(lesson.slides):
            return Preview("This is the end of the lesson.")
        slide = lesson.slides[index + 1]
        prepared = self._lesson_player.slide_cache.get(slide)
        if isinstance(prepared, PreparedWords):
            return preview_of(prepared.pages(lesson, index + 1)[0])
        if lesson.has_heading_page(index + 1) or not isinstance(prepared, tuple):
            return Preview(f"Slide {index + 2}: {lesson.name_of(index + 1)}")
        step = playable_steps(prepared, slide.steps(tuple(each.recording for each in prepared)))[0]
        return Preview(f"Slide {index + 2}: {caption_at(prepared, step)}", prepared, step)

    # How it looks

    @property
    def _scale(self) -> float:
        return min(self.width() / _DESIGNED_FOR[0], self.height() / _DESIGNED_FOR[1])

    def _regions(self) -> dict[str, QRectF]:
        scale = self._scale
        room = inset(QRectF(0, 0, self.width() / scale, self.height() / scale), _GAP)
        room.setTop(_TOP)
        left, half = room.width() * 0.46, (room.height() - _GAP) / 2
        right = room.adjusted(left + _GAP, 0, 0, 0)
        return {
            "now": QRectF(room.left(), room.top(), left, half),
            "next": QRectF(room.left(), room.bottom() - half, left, half),
            "answer": QRectF(right.left(), right.top(), right.width(), _ANSWER),
            "notes": right.adjusted(0, _ANSWER + _GAP, 0, -38 - _GAP),
            "buttons": QRectF(right.left(), right.bottom() - 38, right.width() + _GAP, 38),
        }

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale, regions = self._scale, self._regions()
        to_pixels = QTransform.fromScale(scale, scale).mapRect
        self.restyle(self._style)
        self.notes.setGeometry(to_pixels(regions["notes"]).toRect())
        row = regions["buttons"]
        pitch = row.width() / len(self.buttons)
        for place, button in enumerate(self.buttons.values()):
            rect = QRectF(row.left() + place * pitch, row.top(), pitch - _GAP, row.height())
            button.setGeometry(to_pixels(rect).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, regions, theme = self._scale, self._regions(), look().theme
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            canvas = Canvas(painter, theme, QRectF())
            end = QPointF(regions["answer"].right() - 4, _TOP / 2)
            used = canvas.text(self.clock, end, 24, bold=True, mono=True, align=Align.RIGHT)
            start, room = QPointF(_GAP + 4, _TOP / 2), end.x() - used - 4 * _GAP
            size = max(LEGIBLE, fitting_size(self.heading, room, 24, bold=True))
            canvas.text(self.heading, start, size, bold=True, align=Align.LEFT, width=room)
            if event.rect().bottom() <= _TOP * scale + 1:
                return
            blanked = "The screen is blank" if self._is_blank else ""
            paint_preview(canvas, regions["now"], blanked or "Now", self.now)
            paint_preview(canvas, regions["next"], "Next", self.next)
            paint_card(canvas, regions["answer"])
            box = inset(paint_heading(canvas, regions["answer"], "Answer"), 16, 0)
            colour = theme.done if self.answer else theme.finished
            words = self.answer or "No question is waiting."
            canvas.paragraph(words, box, 20, colour, bold=bool(self.answer))


def _answer(question: Question) -> str:
    """The reason often begins with the answer, which is not then said twice."""
    label, why = question.answer.label, question.why
    return why if not label or why.startswith(f"{label} ") else f"{label}. {why}"
