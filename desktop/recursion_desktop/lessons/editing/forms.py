"""Where the body of a text or of a question is written."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from recursion_core.lessons.lesson import MAX_CHOICES, MAX_TEXT, OwnQuestion
from recursion_core.lessons.markdown import PAUSE
from recursion_core.words import shortened
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.boxes import LineBox, TextBox, column, row
from recursion_desktop.lessons.editing.inserter import Inserter
from recursion_desktop.pages.slides.question import LETTERS
from recursion_desktop.widgets.controls import Button, Menu, MenuButton, Picker

# What goes before the selected words, an example in their place, and what goes after them.
_BUTTONS = {
    "Bullet": ("\n- ", "A point", ""),
    "Bold": ("**", "words", "**"),
    "Formula": ("$", r"n \log n", "$"),
    "Code": ("\n\n```python\n", "def f(n):\n    return n", "\n```\n"),
}
_MORE = {
    "A formula on a line of its own": ("\n\n$$", "T(n) = 2T(n/2) + n", "$$\n"),
    "A table": ("\n\n| ", "Size", " | Calls |\n|---|---|\n| 8 | 15 |\n"),
    "A box, as for a definition": ("\n\n> ", "**Definition.** Its words", "\n"),
    "A pause until the next press": (f"\n\n{PAUSE}\n\n", "", ""),
}


class TextForm(QWidget):
    refused = Signal(str)

    def __init__(self, document: Document, inserter: Inserter) -> None:
        super().__init__()
        self._inserter = inserter
        hint = "Write the slide here. A line that begins with - is a bullet, and $…$ is a formula."
        self.text = TextBox("Text", lambda text: document.revise(text=text), hint, MAX_TEXT)
        self.text.setProperty("code", True)
        self.text.refused.connect(self.refused)
        self.buttons = {
            name: Button(name, partial(self._insert, *parts)) for name, parts in _BUTTONS.items()
        }
        self.more = MenuButton("More", self._list_more, tip="An image, a table, a box or a pause")
        self.setLayout(column(self.text, row(*self.buttons.values(), self.more), shares=(1, 0)))

    def _list_more(self, menu: Menu) -> None:
        menu.add("An image…", partial(self._inserter.choose_image, self._insert_image))
        for name, parts in _MORE.items():
            menu.add(name, partial(self._insert, *parts))

    def _insert_image(self, name: str) -> None:
        self._insert("\n\n![", name, f"]({name})\n")

    def _insert(self, before: str, example: str, after: str) -> None:
        """The words are left selected, to be typed over."""
        cursor = self.text.textCursor()
        words = cursor.selection().toPlainText() or example
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        if cursor.atBlockStart():
            before = before.lstrip("\n") if cursor.atStart() else before.removeprefix("\n")
        cursor.insertText(before)
        start = cursor.position()
        cursor.insertText(words)
        end = cursor.position()
        cursor.insertText(after)
        cursor.endEditBlock()
        if end < self.text.document().characterCount():  # Unless it was refused as too long.
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
        self.text.setFocus()


class QuestionForm(QWidget):
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._question = document, OwnQuestion("")
        self.prompt = TextBox("The question", lambda text: self._set(prompt=text), most=MAX_TEXT)
        hint = "Choices, one on each line. Or none"
        self.choices = TextBox("Choices", self._set_choices, hint, MAX_TEXT)
        self.right: Picker[int | None] = Picker(
            "Answer: {}", {None: "choose"}, lambda number: self._set(answer=number)
        )
        self.answer = LineBox(
            "The answer", lambda text: self._set(answer=text or None), most=MAX_TEXT
        )
        hint = "Why: shown with the answer"
        self.why = TextBox("Why", lambda text: self._set(why=text), hint, MAX_TEXT)
        for box in (self.prompt, self.choices, self.why):
            box.refused.connect(self.refused)
        reveal = column(self.right, self.answer, self.why, shares=(0, 0, 1))
        below = row(self.choices, reveal, shares=(1, 1))
        self.setLayout(column(self.prompt, below, shares=(2, 3)))

    def show_question(self, question: OwnQuestion) -> None:
        self._question, answer = question, question.answer
        self.prompt.show_text(question.prompt)
        self.why.show_text(question.why)
        if _lines(self.choices.toPlainText()) != question.choices:
            self.choices.show_text("\n".join(question.choices))
        names = (f"{LETTERS[i]}. {shortened(text, 14)}" for i, text in enumerate(question.choices))
        self.right.choices = {None: "choose", **dict(enumerate(names, 1))}
        self.right.set_value(answer if question.choices and isinstance(answer, int) else None)
        self.answer.show_text("" if question.choices or answer is None else str(answer))
        self.right.setVisible(bool(question.choices))
        self.answer.setVisible(not question.choices)

    def _set(self, **fields: Any) -> None:
        self._document.revise(question=replace(self._question, **fields))

    def _set_choices(self, text: str) -> None:
        choices, old = _lines(text), self._question
        if len(choices) > MAX_CHOICES:
            self.choices.show_text("\n".join(old.choices))
            self.refused.emit(f"A question has at most {MAX_CHOICES} choices.")
        elif choices != old.choices:
            self._set(choices=choices, answer=_answer_among(choices, old))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.split("\n") if line.strip())


def _answer_among(choices: tuple[str, ...], old: OwnQuestion) -> int | None:
    """The answer follows its words if they move, and keeps its place while they are reworded."""
    if not old.choices or not isinstance(old.answer, int):
        return choices.index(str(old.answer)) + 1 if str(old.answer) in choices else None
    if len(choices) == len(old.choices) and sum(map(str.__ne__, choices, old.choices)) == 1:
        return old.answer
    words = old.choices[old.answer - 1]
    return choices.index(words) + 1 if words in choices else None
