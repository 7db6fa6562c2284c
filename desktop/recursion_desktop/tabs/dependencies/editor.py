"""The graph as text."""

from PySide6.QtCore import QEvent, QMimeData, QRectF, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from recursion_desktop.widgets.code_box import CodeBox
from recursion_desktop.widgets.field import TYPING_PAUSE_MS
from recursion_desktop.widgets.look import look

MOST_CHARACTERS = 200_000  # Qt stalls on more, so of a longer text only the start is shown.
_MOST_WRAPPED = 3000  # Characters. Wrapping a long text is slow, and makes it longer still.


class Editor(CodeBox):
    typed = Signal(str)  # After a pause.
    replaced = Signal(str)  # By a paste over everything, which may be in another format.

    def __init__(self) -> None:
        super().__init__("The graph as text", "app: ui core\nui -> core")
        self.document().setDocumentMargin(6)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # The tab keeps one history for text and drawing.
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._hand_in)
        self.textChanged.connect(lambda: self._pause.start())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.FontChange:  # The usual tab takes half of this narrow box.
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance("00"))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A bar beside a wrapped line keeps its rows from reading as separate rules."""
        super().paintEvent(event)
        block = self.firstVisibleBlock()
        while block.isValid():
            rect = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if rect.top() > self.height():
                break
            if block.lineCount() > 1:
                with QPainter(self.viewport()) as painter:
                    bar = QRectF(0, rect.top() + 5, 3, rect.height() - 10)
                    painter.fillRect(bar, look().theme.line)
            block = block.next()

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 80)

    def show_text(self, text: str) -> None:
        """Replace the text without acting on it."""
        if self._pause.isActive():  # What is being typed came later, and will be handed in.
            return
        self.setReadOnly(len(text) > MOST_CHARACTERS)
        if self.isReadOnly():
            text = text[: MOST_CHARACTERS // 10].rpartition("\n")[0] + "\n…"
        modes = QPlainTextEdit.LineWrapMode
        self.setLineWrapMode(modes.WidgetWidth if len(text) <= _MOST_WRAPPED else modes.NoWrap)
        if text != self.toPlainText():
            position, scroll = self.textCursor().position(), self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.setPlainText(text)
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scroll)
            self.horizontalScrollBar().setValue(0)

    def flush(self) -> None:
        """Act on what has been typed without waiting for the pause."""
        if self._pause.isActive():
            self._hand_in()

    def _hand_in(self) -> None:
        self._pause.stop()
        self.typed.emit(self.toPlainText())

    def mark_line(self, line: int | None, scroll: bool = False) -> None:
        block = self.document().findBlockByNumber(-1 if line is None else line - 1)
        if not block.isValid():
            self.setExtraSelections([])
            return
        self.tint_line(QTextCursor(block))
        if scroll:
            self.setTextCursor(QTextCursor(block))

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if self.is_all_selected or len(text) > MOST_CHARACTERS:
            self.replaced.emit(text)
        else:
            if len(text) > _MOST_WRAPPED:
                self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.flush()
            self.left.emit()
        else:
            super().keyPressEvent(event)
