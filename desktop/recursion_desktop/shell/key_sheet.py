"""The sheet of keys under F1."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QScrollArea, QVBoxLayout, QWidget

from recursion_core.key_names import native
from recursion_desktop.widgets.controls import Label

KEYS = {
    "PgDn, PgUp": "Next and previous step, wherever the focus is",
    "→, ←, Space, Home, End": "Next, previous, play or pause, first, last",
    "Shift+→, Shift+←": "Step over the whole call, forwards and backwards",
    "Ctrl+→, Ctrl+←": "Next and previous milestone",
    "Ctrl+1 … Ctrl+7": "Choose a tab",
    "Ctrl+Enter": "Run what is in the Your Code editor",
    "1 … 9": "Drop a disc in Connect 4, or take a square in tic-tac-toe",
    "PgUp, PgDn in a game": "Move through the choices, and take one",
    "Backspace": "Back from a search to its game",
    "PgUp, PgDn, PgUp, PgDn": "The same on a clicker, if pressed quickly",
    "F5 or Ctrl+Shift+P, Esc": "Enter and leave presenting",
    "B, .": "Blank the screen while presenting, and bring it back",
    "P": "Highlight the pointer",
    "O; G, a number, Enter": "While presenting: see every slide; go to one by its number",
    "D, E": "While presenting: take or put down the pen; erase its ink",
    "I": "While presenting: show the controls, to change an input",
    "Ctrl+L, Ctrl+Shift+L": "Add what is on screen to the lesson; show its slides",
    "Ctrl+PgDn, Ctrl+PgUp": "Next and previous slide",
    "H": "Count a show of hands on a question of your own",
    "Ctrl+D, Ctrl+C, Ctrl+V": "In the list of slides: duplicate, copy, paste",
    "F2, Del, Alt+↑, Alt+↓": "In the list of slides: rename, delete, move",
    "Ctrl++, Ctrl+−, Ctrl+0": "All text larger, smaller, normal",
    "Ctrl+Z, Ctrl+Shift+Z": "Undo and redo a move or an edit",
    "Tab, Enter": "Go to the next control, and press it",
    "↓, ↑, Alt+arrow, Enter": "Point at something on the stage, and click it",
    "N, F2, Del": "In Dependencies: add a node; rename or delete the one pointed at",
    "Ctrl+Shift+arrow": "Move the node pointed at, in Dependencies",
    "Ctrl+Shift+C": "Copy the picture",
    "Shift+F1": "The guide",
    "+, −, 0": "Zoom the stage in and out, and fit it",
}


class KeySheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self._sheet = sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setHorizontalSpacing(28)
        for row, (keys, meaning) in enumerate(KEYS.items()):
            grid.addWidget(Label(native(keys)), row, 0)
            grid.addWidget(Label(meaning, secondary=True), row, 1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setAccessibleName("Keys")
        scroller.setWidget(sheet)
        QVBoxLayout(self).addWidget(scroller)

    def showEvent(self, event: QShowEvent) -> None:
        """The text may have another size than when it was last shown."""
        if parent := self.parentWidget():
            self.resize((self._sheet.sizeHint() * 1.1).boundedTo(parent.size()))
        super().showEvent(event)
