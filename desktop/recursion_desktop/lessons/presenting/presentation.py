"""Full screen, on the projector if there is one, with the presenter view on the other screen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from recursion_desktop.lessons.document import Document
from recursion_desktop.lessons.playing.lesson_player import LessonPlayer
from recursion_desktop.lessons.presenting.awake import StayAwake
from recursion_desktop.lessons.presenting.full_screen import FullScreen, put_on
from recursion_desktop.lessons.presenting.overlays import Blank, PointerRing
from recursion_desktop.lessons.presenting.pen import Pen
from recursion_desktop.lessons.presenting.screens import Screens
from recursion_desktop.lessons.thumbnails import Thumbnails
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.field import Field
from recursion_desktop.workspace.settings import Settings

if TYPE_CHECKING:  # They would slow the launch.
    from recursion_desktop.lessons.presenting.overview import Overview
    from recursion_desktop.lessons.presenting.presenter_view import PresenterView


class Presentation(QObject):
    changed = Signal()  # `active` or `shows_controls`.
    moved = Signal()  # Into full screen, out of it, or to another screen.

    def __init__(
        self,
        tabs: TabSet,
        document: Document,
        lesson_player: LessonPlayer,
        settings: Settings,
        page: QWidget,
    ) -> None:
        """It fills the screen with whichever window `page` is in."""
        super().__init__(page)
        self._tabs, self._document, self._lesson_player = tabs, document, lesson_player
        self._page, window = page, page.window()
        self.active = False
        self.shows_controls = True
        self.stopwatch = QElapsedTimer()  # From the first F5: leaving does not stop the lecture.
        # Each lies over the one before.
        self.pen, self.ring, self.blank = Pen(window), PointerRing(window), Blank(window)
        self.presenter_view: PresenterView | None = None
        self.overview: Overview | None = None
        self._thumbnails = Thumbnails(self)
        self.full_screen = FullScreen(window)
        self._awake = StayAwake()
        self._screens = Screens(settings, self)
        self._inked_page: object = None
        self._settling = QTimer(self, singleShot=True)  # Qt tells of a screen before it has gone.
        self._settling.timeout.connect(self._arrange)
        self._screens.changed.connect(self._rearrange)
        self.full_screen.arrived.connect(self._arrive)
        document.opened.connect(self.close_overview)
        lesson_player.changed.connect(self._erase_on_new_page)
        tabs.chosen.connect(self._erase_on_new_page)
        tabs.changed.connect(self._erase_on_new_page)

    def present(self) -> None:
        """The lesson, from where it stands; with no lesson, the current tab."""
        self._lesson_player.resume()
        self._enter()

    def present_from_start(self) -> None:
        self._lesson_player.stop()
        self.present()

    def present_tab(self) -> None:
        self._lesson_player.leave()
        self._enter()

    def leave(self) -> None:
        if self.active:
            self._close_presenter_view()
            self.pen.put_away()
            self._awake.set_on(False)
            self._set_mode(active=False, shows_controls=True)
            self.full_screen.go_home()

    def escape(self) -> None:
        """Esc in a field must not throw the lecturer out of full screen."""
        if self.shows_controls:
            self.toggle_controls()
        else:
            self.leave()

    def _enter(self) -> None:
        was_active = self.active
        self._set_mode(active=True, shows_controls=False)
        if not was_active:
            if not self.stopwatch.isValid():
                self.stopwatch.start()
            self._awake.set_on(True)
            self._arrange()

    def _set_mode(self, active: bool, shows_controls: bool) -> None:
        self.set_blank(False)
        if (active, shows_controls) != (self.active, self.shows_controls):
            self.active, self.shows_controls = active, shows_controls
            self.changed.emit()

    # What the lecturer does to the class's picture

    def toggle_blank(self) -> None:
        self.set_blank(self.active and self.blank.isHidden())

    def set_blank(self, on: bool) -> None:
        if on == self.blank.isVisible():
            return
        self.blank.set_on(on)
        self._page.setVisible(not on)  # A hidden tab neither plays nor replies.
        (self.blank if on else self._tabs.current).setFocus()  # With the focus it would take keys.
        if self.presenter_view:
            self.presenter_view.set_blank(on)

    def toggle_controls(self) -> None:
        """The tab's own controls, so that an input can be changed in full screen."""
        if not self.active:
            return
        self.pen.put_away()  # The picture is about to move, and the mouse is needed.
        if not (self.shows_controls or self._lesson_player.on_stage):
            self._lesson_player.leave()
        self._set_mode(active=True, shows_controls=not self.shows_controls)
        self._page.window().activateWindow()
        fields = self._tabs.current.controls.findChildren(Field)
        if field := next((each for each in fields if each.isVisible()), None):
            field.setFocus()
            field.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing reaches the field even if the system leaves the focus with the presenter view."""
        if not (self.shows_controls and isinstance(event, QKeyEvent)):
            return False
        field = self._page.focusWidget()
        if field and field.isVisible():
            QApplication.sendEvent(field, event)
        return True

    def _erase_on_new_page(self) -> None:
        """Ink stays from step to step, since the picture holds still."""
        player, tab = self._lesson_player, self._tabs.current
        scenes = () if player.hides_tabs else tab.workspace.scenes
        page = player.index, player.on_heading, scenes
        if page != self._inked_page:
            self._inked_page = page
            self.pen.erase()

    # Going to a slide

    def open_overview(self, with_grid: bool = True) -> None:
        """On the lecturer's own screen, if there is one."""
        from recursion_desktop.lessons.presenting.overview import Overview

        self.close_overview()
        self.overview = overview = Overview(
            self.presenter_view or self._page.window(),
            self._document.lesson,
            self._lesson_player.index or 0,
            self._thumbnails,
            with_grid=with_grid,
            conceals=not self.presenter_view and self._question_waits(),
        )
        overview.chosen.connect(self._go_to)
        overview.dismissed.connect(self.close_overview)
        overview.set_on(True)

    def close_overview(self) -> None:
        overview, self.overview = self.overview, None
        if overview:
            overview.set_on(False)
            overview.deleteLater()

    def _question_waits(self) -> bool:
        player = self._lesson_player
        if player.page:
            return player.page.stop.asked is not None
        if player.on_stage or player.index is None:
            return self._tabs.current.player.question is not None
        slide = self._document.lesson.slides[player.index]  # It may have been left at one.
        return not player.on_heading and bool(slide.question or slide.view.predict)

    def _go_to(self, index: int) -> None:
        self.close_overview()
        if index != self._lesson_player.index:  # The current slide keeps its step.
            self._lesson_player.jump(index)
        self.present()

    # Screens. The notes go first and come back last, so that they are never in the wrong place.

    def swap_screens(self) -> None:
        if self.presenter_view:
            self._screens.swap(self._choose_screens()[0])
            self._rearrange()

    def _choose_screens(self) -> tuple[QScreen, QScreen | None]:
        return self._screens.choose(self._page.window().screen())

    def _rearrange(self) -> None:
        self._close_presenter_view()
        self._settling.start()

    def _arrange(self) -> None:
        if self.active:
            self.full_screen.fill(self._choose_screens()[0])

    def _arrive(self) -> None:
        if self.active and not self._settling.isActive() and not self.presenter_view:
            self._open_presenter_view()
        self._page.window().activateWindow()
        self.moved.emit()

    def _open_presenter_view(self) -> None:
        _, laptop = self._choose_screens()
        if laptop and self._page.window().screen() is not laptop:
            self.presenter_view = view = self.make_presenter_view()
            put_on(view, laptop)
            view.showFullScreen()
            view.windowHandle().screenChanged.connect(self._keep_notes_private)

    def _keep_notes_private(self) -> None:
        """The system has the last word on where a window goes."""
        view = self.presenter_view
        if view and view.screen() is not self._choose_screens()[1]:
            self._close_presenter_view()

    def make_presenter_view(self) -> "PresenterView":
        from recursion_desktop.lessons.presenting.presenter_view import PresenterView

        buttons = {
            "Overview": self.open_overview,
            "Blank": self.toggle_blank,
            "Swap screens": self.swap_screens,
        }
        view = PresenterView(
            self._tabs, self._document, self._lesson_player, self.stopwatch, buttons
        )
        view.addActions(self._page.window().actions())  # The clicker works in either window.
        view.restyle(self._page.window().styleSheet())
        view.set_blank(self.blank.isVisible())
        view.leave_wanted.connect(self.leave)
        view.installEventFilter(self)
        return view

    def restyle(self) -> None:
        if self.presenter_view:
            self.presenter_view.restyle(self._page.window().styleSheet())

    def _close_presenter_view(self) -> None:
        self.close_overview()
        view, self.presenter_view = self.presenter_view, None
        if view:
            view.hide()
            view.deleteLater()
