"""The place within a text, a question or a picture, which needs no tab."""

from dataclasses import dataclass

from recursion_core.lessons.lesson import Lesson
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.pages.slides.question import Votes


@dataclass
class Reading:
    words: PreparedWords
    place: int  # Among its pages.
    guess: int | None = None  # The choice that was clicked.

    def pages(self, lesson: Lesson, index: int, votes: Votes = ()) -> list[Page]:
        return self.words.pages(lesson, index, votes, self.guess)

    def move(self, way: int) -> bool:
        """Whether there was a page that way."""
        if can_move := 0 <= self.place + way < self.words.count:
            self.place += way
            self.guess = self.guess if self.place else None
        return can_move
