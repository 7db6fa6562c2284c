"""Carries a lesson from heading to slide to heading, across the tabs, and keeps the place.

The window is either *following* the lesson, or away from it while the lecturer tries something.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.games.live import LiveDemo
from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.lesson import OwnQuestion, Slide
from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.reading import Reading
from recursion_desktop.lessons.playing.slide_cache import SlideCache
from recursion_desktop.lessons.playing.slide_in_tab import Bookmark, SlideInTab
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.slides.prepared import PreparedWords
from recursion_desktop.pages.slides.prose import Prose
from recursion_desktop.pages.slides.question import Votes
from recursion_desktop.stages.catalogue import tab_of
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.workspace.queue import InputQueue

FIRST, LAST = 0, -1


class LessonPlayer(QObject):
    changed = Signal()

    def __init__(self, tabs: TabSet, document: Document) -> None:
        super().__init__(document)
        self._tabs, self._document = tabs, document
        self.slide_cache = SlideCache(self)
        self.index: int | None = None  # The place in the lesson, if there is one yet.
        self.following = False
        self.on_heading = False
        self.on_takeaway = False  # Of a demo.
        self.reading: Reading | None = None  # The slide, if it is not a demo.
        self._votes: dict[int | None, tuple[OwnQuestion, Votes]] = {}  # By slide. Never saved.
        self._is_preview = False
        self.failure = ""  # Why this slide cannot be shown.
        self._lesson = document.lesson
        self._in_tab = SlideInTab(tabs, self)
        self._awaited: int | None = None  # The step to show when the slide has been recorded.
        self._presses = InputQueue(lambda: self.waiting)
        self.slide_cache.recorded.connect(self._follow_cache)
        self._in_tab.played.connect(self._follow_player)
        self._in_tab.slide_wanted.connect(self._turn)
        document.opened.connect(self._open)
        document.changed.connect(self._follow_edit)
        tabs.chosen.connect(self._follow_tab)

    @property
    def waiting(self) -> bool:
        """The slide is due on screen, but is still being recorded."""
        return self._awaited is not None and not self.on_heading

    @property
    def on_stage(self) -> bool:
        """A tab is showing the slide."""
        return self._in_tab.tab is not None and not self.on_heading

    @property
    def hides_tabs(self) -> bool:
        """A heading, or a slide that no tab is showing, stands in front of them."""
        return self.following and not self.on_stage

    @property
    def last_tab(self) -> DemoTab | None:
        return self._in_tab.last_tab

    # A slide that is not a demo

    @property
    def pages(self) -> list[Page]:
        if self.reading is None or self.index is None:
            return []
        return self.reading.pages(self._lesson, self.index, self.votes)

    @property
    def page(self) -> Page | None:
        """What the class sees of it now."""
        is_shown = self.following and not self.on_heading
        return self.pages[self.reading.place] if self.reading and is_shown else None

    @property
    def question(self) -> OwnQuestion | None:
        return None if self.index is None else self._lesson.slides[self.index].question

    @property
    def votes(self) -> Votes:
        question, votes = self._votes.get(self.index, (None, ()))
        return votes if question is self.question else ()

    def count_hands(self, votes: Votes) -> None:
        if self.question:
            self._votes[self.index] = self.question, votes
            self.changed.emit()

    def answer(self, choice: int) -> None:
        if self.reading and self.reading.place == 0 and self.reading.move(1):
            self.reading.guess = choice
            self.changed.emit()

    # Coming and going

    def show(self, index: int, at: int = FIRST, heading: bool = False) -> None:
        slides = self._lesson.slides
        self._is_preview = False
        self._in_tab.forget()
        self._release()
        self.index, self.following, self.on_heading = index, True, heading
        self._awaited, self.failure, self.reading = at, "", None
        self._document.select(index)
        self.slide_cache.retry(slides[index])
        self._record_neighbours()
        self._put_on_stage()
        self.changed.emit()

    def jump(self, index: int, at: int = FIRST, heading: bool = False) -> None:
        """Like `show`, but presses that were waiting for another slide no longer apply."""
        self._presses.clear()
        self.show(index, at, heading)

    def preview(self, index: int) -> None:
        """For the author, who sees all of a text at once, and a question with its answer."""
        is_demo = bool(self._lesson.slides[index].scenes)
        self.jump(index, FIRST if is_demo else LAST)
        self._is_preview = not is_demo

    def leave(self) -> None:
        """Give the tab back, with all of its steps. The place is kept."""
        if self.following:
            self._release()
            self.following, self._awaited = False, None
            self._presses.clear()
            self._tabs.ensure_started()
            self.changed.emit()

    def give_up_tab(self) -> None:
        """Leave, and take what happens next in the tab to have nothing to do with the slide."""
        self._in_tab.last_tab = None
        self.leave()

    def wait_at(self, index: int) -> None:
        """While away, move the place. A lesson that has not begun will still start at the top."""
        if self.index is not None:
            self.index, self.on_heading, self.reading = index, False, None
            self._in_tab.forget()
            self.changed.emit()

    def skip(self, way: int) -> None:
        """To the next slide or the one before, without waiting for this one to be recorded."""
        index = 0 if self.index is None else self.index + way
        if 0 <= index < len(self._lesson.slides):
            self.jump(index, heading=self._lesson.has_heading_page(index))

    def resume(self) -> None:
        if self._is_preview and self.index is not None:  # The class must not see it all at once.
            self.jump(self.index)
        if self.following or not self._lesson.slides:
            return
        if self.index is None:
            self.show(0, heading=self._lesson.has_heading_page(0))
        elif mark := self._in_tab.bookmark:
            self.following = True
            self._document.select(self.index)
            self._in_tab.take(mark)
            self.changed.emit()
        else:
            self.show(self.index, self.reading.place if self.reading else FIRST, self.on_heading)

    # Keys. Each waits its turn while a slide is being recorded.

    def in_turn(self, act: Callable[[], object]) -> None:
        self._presses.submit(act)

    def with_tab(self, act: Callable[[DemoTab], object]) -> None:
        """Nothing is done to a tab that is hidden behind a heading."""

        def act_if_shown() -> None:
            if not self.hides_tabs:
                act(self._tabs.current)

        self._presses.submit(act_if_shown)

    def press(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        """`move` steps a tab forwards (`way` 1) or back (-1), and says whether it could."""
        self._presses.submit(partial(self._act, way, move))

    def _act(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        if not self.following:
            move(self._tabs.current)
        elif self.on_heading and way > 0:
            self.on_heading = False
            self.changed.emit()
        elif self.on_takeaway and way < 0:
            self._conclude(False)
        elif self.reading and not self.on_heading and self.reading.move(way):
            self._is_preview = False
            self.changed.emit()
        elif self.on_takeaway or not (self.on_stage and move(self._tabs.current)):
            self._turn(way)

    def _turn(self, way: int) -> None:
        index, lesson = self.index, self._lesson
        assert index is not None
        if way > 0 and self.on_stage and self.takeaway and not self.on_takeaway:
            self._conclude(True)
        elif way > 0 and index + 1 < len(lesson.slides):
            self.show(index + 1, heading=lesson.has_heading_page(index + 1))
        elif way < 0 and lesson.has_heading_page(index) and not self.on_heading:
            self.show(index, heading=True)
        elif way < 0 and index > 0:
            self.show(index - 1, LAST)

    @property
    def takeaway(self) -> Prose | None:
        words = (
            None if self.index is None else self.slide_cache.words(self._lesson.slides[self.index])
        )
        return words.takeaway if words else None

    def _conclude(self, on: bool) -> None:
        """Show the demo's takeaway, or take it away."""
        was, self.on_takeaway = self.on_takeaway, on
        if self._in_tab.tab and (on or was):
            self._in_tab.tab.playback.page_view.takeaway.say(self.takeaway if on else None)
            self.changed.emit()

    # Recording

    def _neighbours(self) -> list[Slide]:
        if self.index is None:
            return []
        way = -1 if self._awaited == LAST else 1
        near = (self.index, self.index + way, self.index - way)
        return [self._lesson.slides[i] for i in near if 0 <= i < len(self._lesson.slides)]

    def _record_neighbours(self) -> None:
        self.slide_cache.want(self._neighbours())

    def _follow_cache(self) -> None:
        if self._put_on_stage():
            self.changed.emit()
            self._presses.run_due()
        elif self.on_takeaway:
            self._conclude(True)  # It has been reworded.
        for slide in self._neighbours():
            if isinstance(self.slide_cache.get(slide), tuple):
                self._tabs.build(tab_of(slide.scenes[0]))

    def _put_on_stage(self) -> bool:
        if self._awaited is None or self.index is None:
            return False
        slide = self._lesson.slides[self.index]
        recorded = self.slide_cache.get(slide)
        if recorded is None:
            return False
        at, self._awaited = self._awaited, None
        if isinstance(recorded, str):
            self.failure = recorded
        elif isinstance(recorded, PreparedWords):
            self.reading = Reading(recorded, min(at, recorded.count - 1) % recorded.count)
        else:
            self._in_tab.take(Bookmark(slide, recorded, at))
            self._conclude(at == LAST and bool(self.takeaway))
        return True

    # The tab

    def _release(self) -> None:
        self.on_takeaway = False
        self._in_tab.release()

    def _follow_player(self) -> None:
        tab, mark = self._in_tab.tab, self._in_tab.bookmark
        assert tab and mark and self.index is not None
        if tab.player.step != mark.step or tab.playback.prepared != mark.prepared:
            self._conclude(False)
        if tab.player.recordings == tuple(each.recording for each in mark.prepared):
            self._in_tab.mark(mark.slide)
        elif tab.workspace.presenting or _is_live_game(self._lesson.slides[self.index]):
            # A move, or a click on the stage, is part of the show: the clicker must go on working.
            self._in_tab.mark(Slide(tab.workspace.scenes))
        else:
            self.leave()

    def _follow_tab(self) -> None:
        if not self.on_stage or self._tabs.current is not self._in_tab.tab:
            self.leave()

    # The lesson changes

    def _open(self) -> None:
        self._lesson, self._votes = self._document.lesson, {}
        if self._lesson.slides:
            self.jump(0, heading=self._lesson.has_heading_page(0))
        else:
            self.stop()

    def stop(self) -> None:
        """Forget the place."""
        self.index = self.reading = None
        self._in_tab.bookmark = None
        self.give_up_tab()
        self._record_neighbours()
        self.changed.emit()

    def close(self) -> None:
        self._presses.clear()
        self.slide_cache.want([])

    def _follow_edit(self) -> None:
        before, self._lesson = self._lesson, self._document.lesson
        is_settled = self.index == self._document.selected or not self.following
        if self.index is None or (before is self._lesson and is_settled):
            return
        old, slides = before.slides[self.index], self._lesson.slides
        if not slides:
            self.stop()
            return
        unmoved = min(self.index, len(slides) - 1)
        self.index = next((i for i, slide in enumerate(slides) if slide is old), unmoved)
        if is_another := _without_words(slides[self.index]) != _without_words(old):
            self._in_tab.forget()
        if self.following and (is_another or self.index != self._document.selected):
            self.preview(self._document.selected)
        self._record_neighbours()
        self.changed.emit()


def _without_words(slide: Slide) -> Slide:
    """What is left can change only by showing the slide afresh."""
    return (
        replace(slide, heading="", notes="", takeaway="")
        if slide.scenes
        else replace(slide, notes="")
    )


def _is_live_game(slide: Slide) -> bool:
    return issubclass(demo_type(slide.scenes[0].demo), LiveDemo)
