"""How the app speaks up without a dialog: a line under the controls, and a progress pill."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QWidget

from recursion_desktop.widgets.controls import Button, Label, literal
from recursion_desktop.widgets.look import look
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs

PATIENCE_MS = 250  # Work that is quicker than this shows no progress.


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say something."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label(secondary=True)
        self.label.setWordWrap(True)
        self.button = Button("", self._accept_offer)
        self._offer: Callable[[], object] | None = None
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 0, 0)
        row.addWidget(self.label, stretch=1)
        row.addWidget(self.button)
        self.clear()

    def clear(self) -> None:
        self.say("")

    def say(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        """Show a sentence, with a button if there is something to offer."""
        self._show(text, error=False)
        if offer:
            self.button.setText(literal(offer[0]))
            self._offer = offer[1]
            self.button.show()

    def put_first(self, text: str) -> None:
        """Say something before what is being said already."""
        if text:
            self.say(f"{text} {self.text}".strip())

    def complain(self, text: str) -> None:
        self._show(f"⚠ {text}", error=True)

    def report(self, error: BaseException) -> None:
        self.complain(describe_failure(error))

    def _show(self, text: str, error: bool) -> None:
        self.text, self.is_error = text, error
        self.label.setText(text)
        if bool(self.label.property("error")) != error:
            self.label.setProperty("error", error)
            self.label.style().polish(self.label)
        self.button.hide()
        self.setVisible(bool(text))
        if text:
            announce(self, text)

    def _accept_offer(self) -> None:
        if self._offer:
            self._offer()


class BusyPill(QFrame):
    """Floats at the foot of a widget while a job is slow, with its progress and Cancel."""

    def __init__(self, jobs: Jobs, over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("busy")
        self._over = over
        self.label = Label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.cancel = Button("Cancel", jobs.cancel)
        row = QHBoxLayout(self)
        row.addWidget(self.label, stretch=3)
        row.addWidget(self.bar, stretch=1, alignment=Qt.AlignmentFlag.AlignVCenter)
        row.addWidget(self.cancel)
        self.hide()

        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._appear)
        jobs.busy_changed.connect(self._set_busy)
        jobs.reported.connect(self._report)
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._place()
        return False

    def _set_busy(self, busy: bool) -> None:
        if busy:
            self._report("Working", None)
            self._patience.start()
        else:
            self._patience.stop()
            self.hide()

    def _report(self, text: str, fraction: float | None) -> None:
        self.label.setText(text.rstrip(".…") + "…")
        self.bar.setRange(0, 0 if fraction is None else 1000)
        self.bar.setValue(round(1000 * (fraction or 0)))
        if self.isVisible():
            self._place()

    def _appear(self) -> None:
        self._place()
        self.show()
        self.raise_()

    def _place(self) -> None:
        room, hint = self._over.size(), self.sizeHint()
        width = min(room.width(), max(look().px(480), hint.width()))
        top = room.height() - hint.height() - look().px(12)
        self.setGeometry((room.width() - width) // 2, top, width, hint.height())
