"""What a key acts on: the blank screen, the lesson or the tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.lessons.presenting.presentation import Presentation
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Menu, literal


class CommandMenu(Menu):
    """Every key and every entry of the menu bar passes through here.

    On a blank screen a command only brings the picture back, so that nothing goes unseen.
    """

    def __init__(self, title: str, parent: QWidget, presentation: Presentation) -> None:
        super().__init__(title, parent)
        self._presentation = presentation

    def add(
        self,
        text: str,
        act: Callable[[], object],
        *,
        checked: bool | None = None,
        enabled: bool = True,
    ) -> QAction:
        return super().add(text, partial(self._run, act), checked=checked, enabled=enabled)

    def submenu(self, text: str) -> "CommandMenu":
        menu = CommandMenu(literal(text), self, self._presentation)
        self.addMenu(menu)
        return menu

    def _run(self, act: Callable[[], object]) -> None:
        if self._presentation.blank.isVisible():
            self._presentation.set_blank(False)
        else:
            self._presentation.close_overview()
            act()


class Keys:
    def __init__(self, tabs: TabSet, lessons: Lessons) -> None:
        self._tabs, self._lessons = tabs, lessons
        self._player = lessons.lesson_player

    def forward(self) -> None:
        self._player.press(1, lambda tab: tab.forward())

    def back(self) -> None:
        self._player.press(-1, lambda tab: tab.back())

    def next_step(self) -> None:
        """Some clickers send the arrows, so they too turn the page. They never play a move."""
        self._player.press(1, DemoTab.forward)

    def previous_step(self) -> None:
        self._player.press(-1, DemoTab.back)

    def change_slide(self, way: int) -> None:
        self._player.skip(way)

    def with_tab(self, act: Callable[[DemoTab], object]) -> None:
        self._player.with_tab(act)

    def with_picture(self, act: Callable[[], object]) -> None:
        """A tab's, or a slide that needs no tab."""
        if self._player.page:
            act()
        else:
            self.with_tab(lambda tab: act())

    def add_slide(self) -> None:
        """Of what is on screen once earlier input has had its effect."""
        add = self._lessons.capture.add
        self._player.in_turn(lambda: self._tabs.current.workspace.when_ready(add))

    def travel(self, way: int) -> None:
        """UNDO or REDO, in the lesson or in the tab."""
        document = self._lessons.document
        if document.can_travel(way) and self._lessons.is_being_edited:
            document.travel(way)
        else:
            self.with_tab(lambda tab: tab.workspace.travel(way))
