"""A small editor for Python: colouring, line numbers, indenting and undo."""

import re

from PySide6.QtCore import QEvent, QMimeData, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from recursion_core.programs.source import tidied
from recursion_desktop.pages.code import coloured, quotes_left_open
from recursion_desktop.widgets.code_box import CodeBox
from recursion_desktop.widgets.controls import ENTER
from recursion_desktop.widgets.look import look

_INDENT = 4
_ENDS_BLOCK = re.compile(r"\s*(return|raise|pass|break|continue)\b")
_OPENS_BLOCK = re.compile(r"[^#]*:\s*(#.*)?")
_OPEN_QUOTES = "", '"""', "'''"  # By a line's state.
_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        at, inside = 0, _OPEN_QUOTES[max(0, self.previousBlockState())]
        self.setCurrentBlockState(_OPEN_QUOTES.index(quotes_left_open(text, inside)))
        for piece, colour in coloured(text, look().theme, inside):
            length = len(piece.encode("utf-16-le", "surrogatepass")) // 2  # As Qt counts.
            self.setFormat(at, length, colour)
            at += length


class Editor(CodeBox):
    edited = Signal()  # Unlike `textChanged`, not by colouring.

    def __init__(self) -> None:
        super().__init__("Python code", "Type or paste Python, or drop a .py file.")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.marked_line: int | None = None
        self._colouring = _Colouring(self.document())
        self._gutter = QWidget(self)
        self._gutter.installEventFilter(self)
        self.updateRequest.connect(self._gutter.update)
        self.blockCountChanged.connect(self._place_gutter)
        self._known = ""
        self.textChanged.connect(self._note_change)

    @property
    def source(self) -> str:
        """Exactly as typed: `toPlainText` would change a no-break space inside a string."""
        return self.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")

    def show_source(self, source: str) -> None:
        if source != self.source:
            self._known = source
            self.setPlainText(source)
        self.mark_line(None)

    def _note_change(self) -> None:
        if (source := self.source) != self._known:
            self._known = source
            self.mark_line(None)
            self.edited.emit()

    def go_to_line(self, line: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        cursor.movePosition(_Move.EndOfBlock)
        self.setTextCursor(cursor)

    def mark_line(self, line: int | None) -> None:
        """The line at fault, counted from 1."""
        self.marked_line = line and min(line, self.blockCount())
        if self.marked_line:
            self.go_to_line(self.marked_line)
            self.tint_line(self.textCursor())
        else:
            self.setExtraSelections([])

    # Line numbers

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 80)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance(" " * _INDENT))
            for colouring in self.document().findChildren(_Colouring):
                colouring.rehighlight()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def _place_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance(f"{self.blockCount():2} ")
        self.setViewportMargins(width, 0, 0, 0)
        inside = self.contentsRect()
        self._gutter.setGeometry(inside.left(), inside.top(), width, inside.height())

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if isinstance(event, QPaintEvent) and watched is self._gutter:
            self._paint_numbers()
        return False

    def _paint_numbers(self) -> None:
        theme, block = look().theme, self.firstVisibleBlock()
        with QPainter(self._gutter) as painter:
            painter.setFont(self.font())
            while block.isValid():
                line = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if line.top() > self.height():
                    break
                number = block.blockNumber() + 1
                is_marked = number == self.marked_line
                painter.setPen(theme.conflict if is_marked else theme.finished)
                rect = QRectF(QPointF(0, line.top()), self._gutter.size()).adjusted(0, 0, -6, 0)
                painter.drawText(
                    rect, Qt.AlignmentFlag.AlignRight, "✗" if is_marked else str(number)
                )
                block = block.next()

    # Typing

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A whole program loses its prompts and its margin at once, so that the change is seen."""
        self.insertPlainText(tidied(source.text()) if self.is_all_selected else source.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor, document = event.key(), self.textCursor(), self.document()
        start = QTextCursor(cursor)
        start.setPosition(cursor.selectionStart())
        start.movePosition(_Move.StartOfBlock, _KEEP)
        before = start.selectedText()  # The line, as far as the cursor.
        if key in ENTER:
            self.insertPlainText("\n" + _next_indent(before))
            self.ensureCursorVisible()
        elif key == Qt.Key.Key_Escape:
            self.left.emit()
        elif key == Qt.Key.Key_Tab and not cursor.hasSelection():
            self.insertPlainText(" " * (_INDENT - len(before) % _INDENT))
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._shift_lines(outwards=key == Qt.Key.Key_Backtab)
        elif key == Qt.Key.Key_Backspace and set(before) == {" "} and not cursor.hasSelection():
            cursor.movePosition(_Move.Left, _KEEP, (len(before) - 1) % _INDENT + 1)
            cursor.removeSelectedText()
        elif event.matches(QKeySequence.StandardKey.Undo) and not document.isUndoAvailable():
            self.undo_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.Redo) and not document.isRedoAvailable():
            self.redo_wanted.emit()
        else:
            super().keyPressEvent(event)

    def _shift_lines(self, outwards: bool) -> None:
        cursor, document = self.textCursor(), self.document()
        first = document.findBlock(cursor.selectionStart()).blockNumber()
        last = document.findBlock(cursor.selectionEnd() - cursor.hasSelection()).blockNumber()
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            line, text = QTextCursor(block), block.text()
            if outwards:
                spaces = min(_INDENT, len(text) - len(text.lstrip(" ")))
                line.movePosition(_Move.Right, _KEEP, spaces or text.startswith("\t"))
                line.removeSelectedText()
            elif text:
                line.insertText("\t" if text.startswith("\t") else " " * _INDENT)
        cursor.endEditBlock()


def _next_indent(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip())]
    level = "\t" if "\t" in indent else " " * _INDENT
    if _OPENS_BLOCK.fullmatch(line):
        return indent + level
    return indent.removesuffix(level) if _ENDS_BLOCK.match(line) else indent
