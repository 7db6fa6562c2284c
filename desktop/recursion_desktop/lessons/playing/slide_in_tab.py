"""A demo slide in the tab that it has borrowed, and how to put it back there."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from recursion_core.lessons.lesson import Slide
from recursion_desktop.stages.catalogue import tab_of
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet


class Bookmark(Struct, frozen=True):
    """A slide as it last stood on screen."""

    slide: Slide
    prepared: tuple[PreparedScene, ...]
    step: int
    asking: bool = False


class SlideInTab(QObject):
    played = Signal()  # Something has happened in the tab's player.
    slide_wanted = Signal(int)  # Forwards (1) or back (-1).

    def __init__(self, tabs: TabSet, parent: QObject) -> None:
        super().__init__(parent)
        self._tabs = tabs
        self.tab: DemoTab | None = None  # The one that is showing the slide.
        self.last_tab: DemoTab | None = None  # The one that showed it, even if it has been left.
        self.bookmark: Bookmark | None = None

    def take(self, mark: Bookmark) -> None:
        self.last_tab = None
        self.tab = tab = self._tabs.show(tab_of(mark.slide.scenes[0]), start=False)
        tab.workspace.show_slide(mark.slide, mark.prepared, mark.step)
        if mark.asking:
            tab.player.forward()
        self.last_tab = tab
        self.mark(mark.slide)
        tab.player.changed.connect(self.played)
        tab.workspace.slide_wanted.connect(self.slide_wanted)

    def release(self) -> None:
        """Give the tab back. The bookmark is kept."""
        tab, self.tab = self.tab, None
        if tab is None:
            return
        tab.playback.page_view.takeaway.say(None)
        tab.player.changed.disconnect(self.played)
        tab.workspace.slide_wanted.disconnect(self.slide_wanted)
        tab.workspace.leave_lesson()
        self._tabs.restore_panels(tab)

    def mark(self, slide: Slide) -> None:
        tab = self.tab
        assert tab
        asking = tab.player.question is not None
        slide = replace(slide, view=tab.workspace.view)
        self.bookmark = Bookmark(slide, tab.playback.prepared, tab.player.step, asking)

    def forget(self) -> None:
        self.bookmark = self.last_tab = None
