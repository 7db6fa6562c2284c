"""What the editors of a graph and of Python share."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from recursion_desktop.widgets.look import look


class CodeBox(QPlainTextEdit):
    left = Signal()
    undo_wanted = Signal()  # The box has nothing of its own to undo, so the tab should.
    redo_wanted = Signal()

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setProperty("code", True)
        self.setCornerWidget(QWidget())  # Otherwise the style draws a stray square there.
        self.setAcceptDrops(False)  # A dropped file goes to the window, which opens it.

    @property
    def is_all_selected(self) -> bool:
        cursor = self.textCursor()
        selected = cursor.selectionEnd() - cursor.selectionStart()
        return selected >= self.document().characterCount() - 1

    def tint_line(self, cursor: QTextCursor) -> None:
        """As the one at fault."""
        theme, style = look().theme, QTextCharFormat()
        style.setBackground(theme.tint(theme.conflict, 0.2))
        style.setProperty(QTextFormat.Property.FullWidthSelection, True)
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, style
        self.setExtraSelections([selection])
