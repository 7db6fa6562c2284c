"""Where the class reads a slide's heading: on a page of its own, then above the picture."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.text import LEGIBLE, fitting_size
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.hands import HandsBar
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.pages.section import section_page
from recursion_desktop.pages.slides.frame import WIDE
from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import PATIENCE_MS, BusyPill, Notice, announce
from recursion_desktop.widgets.painted import Painted, Pointer


class HeadingPage(Painted):
    """Stands in for the tabs at a heading, and at a slide that is no demo, slow or broken."""

    def __init__(
        self, lesson_player: LessonPlayer, document: Document, stack: QStackedWidget
    ) -> None:
        super().__init__("Heading")
        self._lesson_player, self._document, self._stack = lesson_player, document, stack
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.complaint = ""
        self.page = Page()
        self._foot = QWidget()
        self.busy = BusyPill(lesson_player.slide_cache.jobs, over=self._foot)
        self.notice = Notice()
        column = QVBoxLayout(self)
        column.addWidget(self.notice, alignment=Qt.AlignmentFlag.AlignTop)
        column.addWidget(self._foot, stretch=1)
        self.is_framed = False  # In the editor it has the shape of a projector's screen.
        self.hands = HandsBar(lesson_player)
        self.hands.closed.connect(self.setFocus)
        self.hands_button = Button("Show of hands", self.hands.open, tip="Count the votes (H)")
        self.hands_button.setProperty("quiet", True)
        column.addStretch()
        column.addWidget(self.hands_button, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self.hands)
        self.hands.installEventFilter(self)
        self.notice.installEventFilter(self)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._appear)
        stack.addWidget(self)
        lesson_player.changed.connect(self._follow)

    def _follow(self) -> None:
        lesson_player = self._lesson_player
        self._foot.setVisible(lesson_player.waiting)  # Recording ahead is nobody's business.
        self._patience.stop()
        if not lesson_player.hides_tabs:
            self._stack.setCurrentIndex(0)
            self.notice.clear()
        elif lesson_player.waiting and (not self.isVisible() or self._is_words_next()):
            self._patience.start()
        else:
            self._appear()

    def _is_words_next(self) -> bool:
        """They take a moment, in which the last page had better stay than a heading flash by."""
        slide = self._document.slide
        return slide is not None and not slide.scenes

    def activate(self, pointer: Pointer) -> None:
        if isinstance(pointer.key, int):
            self._lesson_player.answer(pointer.key)

    def _appear(self) -> None:
        lesson_player, lesson = self._lesson_player, self._document.lesson
        assert lesson_player.index is not None
        failed = lesson_player.failure and not lesson_player.on_heading
        self.complaint = f"⚠ This slide cannot be shown. {lesson_player.failure}" if failed else ""
        self.page = lesson_player.page or section_page(lesson, lesson_player.index, self.complaint)
        assert self.page.content
        words = self.page.content.description
        if not words.startswith(self.page.heading):
            words = f"{self.page.heading}\n{words}"
        if words != self.accessibleDescription() or not self.isVisible():
            self.setAccessibleDescription(words)
            announce(self, words)
        self._stack.setCurrentWidget(self)
        self._offer_hands()

    def set_framed(self, is_framed: bool) -> None:
        self.is_framed = is_framed
        self._offer_hands()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Resize):
            self._offer_hands()
        return False

    def _offer_hands(self) -> None:
        can_vote = bool(self.hands.choices) and not self.is_framed
        self.hands_button.setVisible(can_vote and self.hands.isHidden())
        self.update()

    def draw(self, canvas: Canvas, rect: QRectF) -> None:
        if self.notice.isVisible():
            rect = rect.adjusted(0, (self.notice.y() + self.notice.height()) / look().scale, 0, 0)
        if self.hands.isVisible():
            rect = rect.adjusted(0, 0, 0, -self.hands.height() / look().scale)
        if self.is_framed:
            canvas.painter.fillRect(rect, canvas.theme.window)
            size = WIDE.scaled(inset(rect, 14, 10).size(), Qt.AspectRatioMode.KeepAspectRatio)
            rect = centred(rect.center(), size.width(), size.height())
        paint_page(canvas, rect, self.page)
        if self.is_framed:
            canvas.box(rect, None, canvas.theme.line, 1, radius=0)


class _Line(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Heading")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading = self.position = ""
        self.faint = False

    def sizeHint(self) -> QSize:
        return QSize(0, max(look().px(34), round(29 * look().scale)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = look().theme, look().scale
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            rect = QRectF(0, 0, self.width() / scale, self.height() / scale)
            canvas, y = Canvas(painter, theme, rect), rect.center().y()
            end = QPointF(rect.right() - 4, y)
            used = canvas.text(self.position, end, LEGIBLE, theme.finished, align=Align.RIGHT)
            room = rect.width() - used - 24
            size = fitting_size(self.heading, room, LEGIBLE if self.faint else 24, bold=True)
            canvas.text(
                self.heading,
                QPointF(2, y),
                max(size, LEGIBLE),
                theme.finished if self.faint else theme.text,
                bold=not self.faint,
                align=Align.LEFT,
                width=room,
            )


class HeadingBar(QWidget):
    """Outside full screen it is also the way out of a slide, and the way back."""

    def __init__(self, lesson_player: LessonPlayer, document: Document) -> None:
        super().__init__()
        self._lesson_player, self._document = lesson_player, document
        self._presenting = False
        self.line = _Line()
        self.button = Button("", self._leave_or_return)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 8, 14, 0)
        row.addWidget(self.line, stretch=1)
        row.addWidget(self.button)
        self.hide()
        lesson_player.changed.connect(self._follow)

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._follow()

    def _leave_or_return(self) -> None:
        if self._lesson_player.following:
            self._lesson_player.leave()
        else:
            self._lesson_player.resume()

    def _follow(self) -> None:
        lesson_player, lesson, line = self._lesson_player, self._document.lesson, self.line
        away = not lesson_player.following
        index = lesson_player.index
        has_own = lesson_player.on_heading or (
            index is not None and not lesson.slides[index].scenes
        )
        if lesson_player.index is None or (self._presenting if away else has_own):
            self.hide()
            return
        heading = lesson.heading_of(lesson_player.index)
        line.heading, line.faint = f"The lesson waits at: {heading}" if away else heading, away
        line.position = f"{lesson_player.index + 1} of {len(lesson.slides)}"
        line.setAccessibleDescription(f"{line.heading}, slide {line.position}")
        line.update()
        self.button.setText("Back to the lesson" if away else "Try something")
        self.button.setVisible(not self._presenting)
        self.show()
