"""Carries a lesson from heading to slide to heading, across the tabs, and keeps the place.

The window is either *following* the lesson, or away from it while the lecturer tries something.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.lesson import Slide
from recursion_desktop.lessons.editing.document import Document
from recursion_desktop.lessons.playing.slide_cache import SlideCache
from recursion_desktop.stages.catalogue import tab_of
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.tabs.tab import DemoTab

if TYPE_CHECKING:
    from recursion_desktop.shell.window import Window

FIRST, LAST = 0, -1


class _Bookmark(Struct, frozen=True):
    """A slide as it last stood on screen."""

    slide: Slide
    prepared: tuple[PreparedScene, ...]
    step: int
    asking: bool


class LessonPlayer(QObject):
    changed = Signal()

    def __init__(self, window: "Window", document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.slide_cache = SlideCache(self)
        self.index: int | None = None  # The place in the lesson, if there is one yet.
        self.following = False
        self.on_heading = False
        self.failure = ""  # Why this slide cannot be shown.
        self._lesson = document.lesson
        self._tab: DemoTab | None = None  # The one that is showing the slide.
        self._awaited: int | None = None  # The step to show when the slide has been recorded.
        self._bookmark: _Bookmark | None = None
        self._presses: deque[Callable[[], object]] = deque()
        self.slide_cache.stocked.connect(self._take_delivery)
        document.opened.connect(self._open)
        document.changed.connect(self._follow_edit)
        window.tab_chosen.connect(self._follow_tab)

    @property
    def waiting(self) -> bool:
        """The slide is due on screen, but is still being recorded."""
        return self._awaited is not None and not self.on_heading

    @property
    def on_stage(self) -> bool:
        """A tab is showing the slide."""
        return self._tab is not None and not self.on_heading

    # Coming and going

    def show(self, index: int, at: int = FIRST, heading: bool = False) -> None:
        slides = self._lesson.slides
        self._release()
        self.index, self.following, self.on_heading = index, True, heading
        self._awaited, self._bookmark, self.failure = at, None, ""
        self._document.select(index)
        self.slide_cache.retry(slides[index])
        self._order_neighbours()
        self._put_on_stage()
        self.changed.emit()

    def jump(self, index: int, at: int = FIRST, heading: bool = False) -> None:
        """Like `show`, but presses that were waiting for another slide no longer apply."""
        self._presses.clear()
        self.show(index, at, heading)

    def leave(self) -> None:
        """Give the tab back, with all of its steps. The place is kept."""
        if self.following:
            self._release()
            self.following, self._awaited = False, None
            self._presses.clear()
            self._window.ensure_started()
            self.changed.emit()

    def resume(self) -> None:
        if self.following or not self._lesson.slides:
            return
        if self.index is None:
            self.show(0, heading=True)
        elif mark := self._bookmark:
            self.following = True
            self._document.select(self.index)
            self._take_tab(mark.slide, mark.prepared, mark.step, mark.asking)
            self.changed.emit()
        else:
            self.show(self.index, heading=self.on_heading)

    # The two keys

    def press(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        """`move` steps a tab forwards (`way` 1) or back (-1), and says whether it could."""
        self._presses.append(partial(self._act, way, move))
        self._catch_up()

    def _catch_up(self) -> None:
        while self._presses and not self.waiting:
            self._presses.popleft()()

    def _act(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        if not self.following:
            move(self._window.tab)
        elif self.on_heading and way > 0:
            self.on_heading = False
            self.changed.emit()
        elif not (self.on_stage and move(self._window.tab)):
            self._turn(way)

    def _turn(self, way: int) -> None:
        index, lesson = self.index, self._lesson
        assert index is not None
        if way > 0 and index + 1 < len(lesson.slides):
            self.show(index + 1, heading=lesson.opens_section(index + 1))
        elif way < 0 and lesson.opens_section(index) and not self.on_heading:
            self.show(index, heading=True)
        elif way < 0 and index > 0:
            self.show(index - 1, LAST)

    # Recording

    def _neighbours(self) -> list[Slide]:
        if self.index is None:
            return []
        way = -1 if self._awaited == LAST else 1
        near = (self.index, self.index + way, self.index - way)
        return [self._lesson.slides[i] for i in near if 0 <= i < len(self._lesson.slides)]

    def _order_neighbours(self) -> None:
        self.slide_cache.want(self._neighbours())

    def _take_delivery(self) -> None:
        if self._put_on_stage():
            self.changed.emit()
            self._catch_up()
        for slide in self._neighbours():
            if isinstance(self.slide_cache.get(slide), tuple):
                self._window.build_tab(tab_of(slide.scenes[0]))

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
        else:
            self._take_tab(slide, recorded, at)
        return True

    # The tab

    def _take_tab(
        self, slide: Slide, prepared: tuple[PreparedScene, ...], at: int, asking: bool = False
    ) -> None:
        self._tab = tab = self._window.show_tab(tab_of(slide.scenes[0]), start=False)
        tab.in_lesson = True
        tab.show_slide(slide, prepared, at)
        if asking:
            tab.player.forward()
        self._mark(tab, slide)
        tab.player.changed.connect(self._follow_player)
        tab.slide_wanted.connect(self._turn)

    def _release(self) -> None:
        tab, self._tab = self._tab, None
        if tab is None:
            return
        player = tab.player
        player.changed.disconnect(self._follow_player)
        tab.slide_wanted.disconnect(self._turn)
        tab.in_lesson = False
        self._window.restore_panels(tab)
        tab.playback.play_all_steps()

    def _mark(self, tab: DemoTab, slide: Slide) -> None:
        asking = tab.player.question is not None
        slide = replace(slide, view=tab.view)
        self._bookmark = _Bookmark(slide, tab.playback.prepared, tab.player.step, asking)

    def _follow_player(self) -> None:
        tab, mark = self._tab, self._bookmark
        assert tab and mark and self.index is not None
        if tab.player.recordings == tuple(each.recording for each in mark.prepared):
            self._mark(tab, mark.slide)
        elif tab.presenting or _is_live_game(self._lesson.slides[self.index]):
            # A move, or a click on the stage, is part of the show: the clicker must go on working.
            self._mark(tab, Slide(tab.scenes))
        else:
            self.leave()

    def _follow_tab(self) -> None:
        if not self.on_stage or self._window.tab is not self._tab:
            self.leave()

    # The lesson changes

    def _open(self) -> None:
        self._lesson = self._document.lesson
        if self._lesson.slides:
            self.jump(0, heading=True)
        else:
            self.stop()

    def stop(self) -> None:
        """Forget the place."""
        self.index = self._bookmark = None
        self.leave()
        self._order_neighbours()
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
        if is_another := _unworded(slides[self.index]) != _unworded(old):
            self._bookmark = None
        if self.following and (is_another or self.index != self._document.selected):
            self.jump(self._document.selected)
        self._order_neighbours()
        self.changed.emit()


def _unworded(slide: Slide) -> Slide:
    return replace(slide, heading="", notes="")


def _is_live_game(slide: Slide) -> bool:
    from recursion_core.games.live import LiveDemo  # Not at launch, which it would slow.

    return issubclass(demo_type(slide.scenes[0].demo), LiveDemo)
