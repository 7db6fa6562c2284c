"""A seeded monkey: random keys, clicks, edits, tab changes and cancels, on the real window."""

from collections import deque
from itertools import cycle, product
from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from driving import LEFT, settle, wait, wait_until
from recursion_desktop.widgets.painted import Painted
from recursion_desktop.workspace.jobs import Jobs

KEYS = [
    *["PgDown"] * 12,
    *["PgUp", "Right", "Down", "Return"] * 3,
    *["Left", "Up", "Space", "Home", "End", "Tab", "Backspace", "Delete", "Escape", "Escape"],
    *["Shift+Right", "Shift+Left", "Ctrl+Right", "Ctrl+Left", "Alt+Right", "Alt+Up"],
    *["Ctrl+Z", "Ctrl+Shift+Z", "F5", "B", ".", "+", "-", "0", *"1234567"],
    *"OGDEI",
]
TEXTS = [
    *["", " ", "0", "1", "2", "4", "6", "9", "13", "20", "500", "-3", "1e9", "NaN", "91", "4453"],
    *["3 1 2", "1,5; 2,25", "pear 7", "<b>&%s", "日本 語", "4444444", "9" * 60, "XO./.X./..."],
    *["[[9,0],[4,[9,0]]]", "[[1,2],[3", "1 2; 3 4", "a: b c\nb: a", "a -> b -> a", "a:\n:::", '"'],
    "digraph { a -> b -> c }",
    *["- One\n- $x^2$", "$\\frac{a$", "|a|b|\n|-|-|\n|1|", "![](none)", "```\nif"],
    "def f(n):\n    return n and f(n - 1)",
]
WORDS = [text for text in TEXTS if text]
KINDS = ["scenes", "text", "question", "picture"]
EDITS = list(product(["add", "reword", "annotate", "move", "delete"], KINDS))


def kind_of(slide):
    return next(kind for kind in KINDS if getattr(slide, kind) not in (None, ()))


class Monkey:
    def __init__(self, window, seed, picture):
        self.window, self.random, self.picture = window, Random(seed), picture
        # Each takes its turn, since chance alone would miss some.
        self.edits = cycle(self.random.sample(EDITS, len(EDITS)))
        self.tabs = cycle(self.random.sample(range(1, 8), 7))
        self.recent = deque(maxlen=25)  # Printed on a failure.

    def run(self, actions):
        weights = {
            self.press_key: 45,
            self.use_control: 16,
            self.use_picture: 18,
            self.edit: 6,
            self.edit_lesson: 8,
            self.change_tab: 6,
            self.use_menu_bar: 1.5,
            self.cancel: 1.5,
            self.resize: 0.3,
            self.pause: 10,
        }
        for _ in range(actions):
            [act] = self.random.choices(list(weights), list(weights.values()))
            self.recent.append((self.window.settings.tab, act.__name__, act()))
            QApplication.processEvents()
            self.dismiss_popups()
        self.cancel()
        self.window.tab.player.pause()
        settle()

    def some(self, *kinds, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        usable = [w for w in widgets if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]
        return self.random.choice(usable) if usable else None

    def point_in(self, widget):
        if getattr(widget, "spots", None) and self.random.random() < 0.8:
            at = widget.position_of(self.random.choice(widget.spots).rect.center()).toPoint()
            if widget.rect().contains(at):
                return at
        width, height = max(1, widget.width()), max(1, widget.height())
        return QPoint(self.random.randrange(width), self.random.randrange(height))

    def press_key(self):
        key, target = self.random.choice(KEYS), QApplication.focusWidget() or self.window
        if key == "Return" and isinstance(target, QAbstractButton):
            return self.push(target)
        QTest.keySequence(target, QKeySequence(key))
        return key

    def use_control(self):
        widget = self.some(QAbstractButton, QSlider, QAbstractItemView)
        if isinstance(widget, QAbstractButton):
            return self.push(widget)
        if widget:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            QTest.mouseClick(target, LEFT, pos=self.point_in(target))
        return widget

    def push(self, button):
        if getattr(button, "menu", None) and button.menu():
            return self.pick_from(button.menu())
        QTest.mouseClick(button, LEFT)
        return button.text()

    def pick_from(self, menu):
        menu.aboutToShow.emit()
        usable = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]
        usable = [a for a in usable if a.text() != "Quit"]
        if not usable:
            return None
        action = self.random.choice(usable)
        if action.menu():
            return self.pick_from(action.menu())
        text = action.text()
        action.trigger()
        return text

    def use_menu_bar(self):
        menus = self.window.menus
        return self.pick_from(
            self.random.choice([menus.file, menus.edit, menus.view, menus.lesson])
        )

    def use_picture(self):
        picture = self.some(Painted)
        if picture is None:
            return None
        start, end = self.point_in(picture), self.point_in(picture)
        how = self.random.choice(["click", "click", "click", "hover", "double", "drag"])
        held = self.random.choice(
            [Qt.KeyboardModifier.NoModifier] * 4 + [Qt.KeyboardModifier.ShiftModifier]
        )
        if how == "drag":
            QTest.mousePress(picture, LEFT, held, start)
            QTest.mouseMove(picture, end)
            QTest.mouseRelease(picture, LEFT, held, end)
        elif how == "hover":
            QTest.mouseMove(picture, start)
        else:
            (QTest.mouseDClick if how == "double" else QTest.mouseClick)(picture, LEFT, held, start)
        return picture.accessibleName(), how, start.toTuple()

    def edit(self, field=None, texts=TEXTS):
        field, text = field or self.some(QLineEdit, QPlainTextEdit), self.random.choice(texts)
        if field:
            field.setFocus()
            if self.random.random() < 0.8:
                field.selectAll()
            QApplication.clipboard().setText(text)
            field.paste()
            QTest.keyClick(field, Qt.Key.Key_Return)
            self.window.tab.setFocus()
        return text

    def edit_lesson(self):
        (edit, kind), lessons = next(self.edits), self.window.lessons
        self.window.presentation.leave()
        lessons.show_panel(True)
        if edit == "add" or not self.rows_of(kind):
            self.add_slide(kind)
        if edit == "add" or not self.rows_of(kind):
            return "add", kind
        panel, details, row = lessons.panel, lessons.details, self.random.choice(self.rows_of(kind))
        panel.slides.setCurrentRow(row)
        QTest.keyClick(panel.slides, Qt.Key.Key_Return)
        if edit == "reword":
            bodies = details.takeaway, details.text_form.text, details.question_form.prompt
            self.edit(dict(zip(KINDS, (*bodies, details.description), strict=True))[kind], WORDS)
            self.edit(self.some(QLineEdit, QPlainTextEdit, within=details))
        elif edit == "annotate":
            self.edit(details.notes, WORDS)
        elif edit == "move":
            self.push(panel.up if row else panel.down)
        else:
            QTest.keyClick(panel.slides, Qt.Key.Key_Delete)
        if self.random.random() < 0.6:  # Or a text would hide the tabs for most of the run.
            lessons.lesson_player.leave()
        return edit, kind, row

    def rows_of(self, kind):
        slides = self.window.lessons.lesson.slides
        return [row for row, slide in enumerate(slides) if kind_of(slide) == kind]

    def add_slide(self, kind):
        lessons = self.window.lessons
        if kind == "picture":
            lessons.inserter.insert_file(self.picture)
            wait_until(lambda: not lessons.inserter.findChild(Jobs).busy)
        elif kind == "scenes":
            lessons.lesson_player.leave()
            workspace = self.window.tab.workspace
            wait_until(lambda: workspace.recording or not workspace.jobs.busy)
            self.push(lessons.panel.add)
        else:
            self.push(lessons.panel.add_text if kind == "text" else lessons.panel.add_question)

    def change_tab(self):
        key = f"Ctrl+{next(self.tabs)}"
        QTest.keySequence(self.window, QKeySequence(key))
        return key

    def cancel(self):
        for jobs in self.window.findChildren(Jobs):
            jobs.cancel()

    def resize(self):
        size = self.random.choice([(800, 560), (1024, 768), (1366, 768), (1920, 1080)])
        self.window.resize(*size)
        return size

    def pause(self):
        wait(self.random.choice([0.002, 0.01, 0.04]))

    def dismiss_popups(self):
        if popup := QApplication.activePopupWidget():
            self.recent.append(self.pick_from(popup) if hasattr(popup, "aboutToShow") else None)
            popup.close()
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()
        if not self.window.isActiveWindow():
            self.window.activateWindow()
