"""What a key acts on: the blank screen, the lesson or the tab."""

from collections.abc import Callable

from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.lessons.presenting.presentation import Presentation
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet


class Keys:
    def __init__(self, tabs: TabSet, lessons: Lessons, presentation: Presentation) -> None:
        self._tabs, self._lessons, self._presentation = tabs, lessons, presentation
        self._player = lessons.lesson_player

    def forward(self) -> None:
        self._press(1, lambda tab: tab.forward())

    def back(self) -> None:
        self._press(-1, lambda tab: tab.back())

    def next_step(self) -> None:
        """Some clickers send the arrows, so they too turn the page. They never play a move."""
        self._press(1, DemoTab.forward)

    def previous_step(self) -> None:
        self._press(-1, DemoTab.back)

    def change_slide(self, way: int) -> None:
        if not self._ends_blank():
            self._player.skip(way)

    def with_tab(self, act: Callable[[DemoTab], object]) -> None:
        if not self._ends_blank():
            self._player.with_tab(act)

    def add_slide(self) -> None:
        """Of what is on screen once earlier input has had its effect."""
        if not self._ends_blank():
            add = self._lessons.capture.add
            self._player.in_turn(lambda: self._tabs.current.workspace.when_ready(add))

    def travel(self, way: int) -> None:
        """UNDO or REDO, in the lesson or in the tab."""
        document = self._lessons.document
        if document.can_travel(way) and self._lessons.is_being_edited:
            document.travel(way)
        else:
            self.with_tab(lambda tab: tab.workspace.travel(way))

    def _press(self, way: int, move: Callable[[DemoTab], bool]) -> None:
        if not self._ends_blank():
            self._player.press(way, move)

    def _ends_blank(self) -> bool:
        """On a blank screen a press only brings the picture back, so that nothing goes unseen."""
        if is_blank := self._presentation.blank.isVisible():
            self._presentation.toggle_blank()
        return is_blank
