"""Under the slide: its heading, its words, its takeaway and the notes."""

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from recursion_core.lessons.lesson import MAX_TEXT
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.editing.boxes import LineBox, TextBox, column, row
from recursion_desktop.lessons.editing.forms import QuestionForm, TextForm
from recursion_desktop.lessons.editing.inserter import Inserter
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.widgets.controls import Label, tooltip
from recursion_desktop.widgets.look import look

_LOW, _TALL = 132, 310  # Under a demo, which needs its room, and under a text or a question.


class SlideDetails(QWidget):
    def __init__(self, document: Document, lesson_player: LessonPlayer, inserter: Inserter) -> None:
        super().__init__()
        self._document, self._lesson_player = document, lesson_player
        self._is_open = False
        self.heading = LineBox("Heading", lambda text: document.revise(heading=text))
        self.text_form, self.question_form = TextForm(document, inserter), QuestionForm(document)
        hint = "What the picture shows, for a screen reader"
        self.description = TextBox("Description", self._describe, hint)
        hint = "Takeaway: one line, shown at the end"
        self.takeaway = LineBox(
            "Takeaway", lambda text: document.revise(takeaway=text), hint, MAX_TEXT
        )
        hint = "Notes, for your eyes only"
        self.notes = TextBox("Notes", lambda text: document.revise(notes=text), hint)
        self.problems = Label()
        self.problems.setProperty("error", True)
        self.problems.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._arrange()
        for form in (self.text_form, self.question_form):
            form.refused.connect(lambda text: self._warn([text]))
        inserter.blank_added.connect(self.rename)
        for signal in (document.changed, lesson_player.changed):
            signal.connect(self._follow)
        lesson_player.slide_cache.recorded.connect(self._follow_words)
        self._follow()

    def _arrange(self) -> None:
        bodies = self.text_form, self.question_form, self.description
        words = column(self.heading, *bodies, self.takeaway, shares=(0, 1, 1, 1, 0))
        words.addStretch()
        self._columns = row(words, self.notes)
        whole = column(self.problems, self._columns, shares=(0, 1))
        whole.setContentsMargins(14, 4, 14, 10)
        self.setLayout(whole)
        self.setAccessibleName("The slide")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        slide = self._document.slide
        return QSize(0, look().px(_LOW if slide is None or slide.scenes else _TALL))

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self._follow()

    def rename(self) -> None:
        if not self.isVisible() and self._document.slide:
            self._lesson_player.preview(self._document.selected)
        self.heading.setFocus()
        self.heading.selectAll()

    def _describe(self, text: str) -> None:
        if (slide := self._document.slide) and slide.picture:
            self._document.revise(picture=replace(slide.picture, description=text))

    def _follow(self) -> None:
        """A text makes way while the author is away setting up a demo."""
        slide = self._document.slide
        is_wanted = slide is not None and (bool(slide.scenes) or self._lesson_player.following)
        if not (self._is_open and is_wanted):
            self.hide()
            return
        assert slide
        self.heading.show_text(slide.heading)
        self.takeaway.show_text(slide.takeaway)
        self.notes.show_text(slide.notes)
        self.text_form.setVisible(slide.text is not None)
        self.text_form.text.show_text(slide.text or "")
        self.description.setVisible(slide.picture is not None)
        self.description.show_text(slide.picture.description if slide.picture else "")
        self.question_form.setVisible(slide.question is not None)
        if slide.question:
            self.question_form.show_question(slide.question)
        for place, share in enumerate((2, 3) if slide.scenes else (2, 1)):
            self._columns.setStretch(place, share)
        self._follow_words()
        self.updateGeometry()
        self.show()

    def _follow_words(self) -> None:
        """The last warning stands until the new words have been read, so that it does not blink."""
        if slide := self._document.slide:
            if words := self._lesson_player.slide_cache.words(slide):
                self._warn(words.problems)
            elif slide.scenes and not slide.takeaway:
                self._warn([])

    def _warn(self, problems: list[str]) -> None:
        more = f" And {len(problems) - 1} more." if problems[1:] else ""
        self.problems.setText(f"⚠ {problems[0]}{more}" if problems else "")
        self.problems.setToolTip(tooltip("\n".join(problems[:20])))
        slide = self._document.slide
        # Under words its line is kept, so that nothing moves as they are typed.
        self.problems.setVisible(bool(problems) or not (slide and slide.scenes))
