"""Using the Dependencies tab as a lecturer does."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from driving import (
    LEFT,
    choose,
    position_of,
    press,
    settle,
)


def done():
    """An edit is two jobs, one after the other."""
    for _ in range(3):
        settle()


def text(tab):
    return tab.side.editor.toPlainText()


def edges(tab):
    return set(tab.graph.demo.graph.edges())


def places(tab):
    return {
        node: (round(box.x, 1), round(box.y, 1))
        for node, box in tab.graph.demo.layout.boxes.items()
    }


def drag(view, start, end):
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, (start + end) / 2)
    QTest.mouseMove(view, end)
    view.repaint()
    QTest.mouseRelease(view, LEFT, pos=end)
    done()


def link(view, needer, needed):
    drag(view, position_of(view, ("node", needer)), position_of(view, ("node", needed)))


def append(window, line):
    editor = window.tab.side.editor
    editor.setFocus()
    press(window, "Ctrl+End")
    QTest.keyClicks(editor, line)


def paste(window, content):
    QApplication.clipboard().setText(content)
    window.tab.setFocus()
    press(window, "Ctrl+V")
    done()


def open_file(window, path, content=None):
    if content is not None:
        path.write_text(content, "utf-8")
    window.open_path(path)
    done()


def save(tab, monkeypatch, path, format):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    choose(tab.side.file, "Save as", format)
