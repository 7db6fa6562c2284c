"""Everything below a tab's controls: the page and the transport, on one player."""

from collections.abc import Hashable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from recursion_core.tracing import Caption, Choice, Snapshot
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.pages.layout import GAP
from recursion_desktop.pages.page import Page
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.widgets.page_view import PageView
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.stage_view import StageView
from recursion_desktop.widgets.transport import Transport
from recursion_desktop.workspace.workspace import Workspace


class PlaybackView(QWidget):
    clicked = Signal(object)  # A Pointer on the first stage, unless it answered or sought.
    room_changed = Signal()  # See `is_narrow`.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.player = workspace, workspace.player

        self.page_view = view = PageView()
        self.stage_views, self.captions, self.centre = view.stage_views, view.captions, view.centre
        self.code, self.stack, self.call_tree = view.code, view.stack, view.call_tree
        self.add_beside, self.show_beside = view.add_beside, view.show_beside
        self.add_above, self.add_below = view.add_above, view.add_below
        self.transport = Transport(self.player)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        column.addWidget(view, stretch=1)
        column.addWidget(self.transport)

        view.room_changed.connect(self.room_changed)
        workspace.pictures_changed.connect(self._show_stages)
        workspace.marks_changed.connect(self._show_marks)
        workspace.panels_changed.connect(self._show_panels)
        self.player.changed.connect(self._show_step)
        self.player.glided.connect(self._show_picture)
        self.stage_views[0].clicked.connect(self._click_stage)
        panels = self.stack, self.call_tree, view.output
        for widget in (self.stage_views[1], *panels, self.captions[0]):
            widget.clicked.connect(self._use_spot)

    @property
    def is_narrow(self) -> bool:
        """Too narrow for something on each side of the stage."""
        return self.page_view.is_narrow

    def say(self, caption: Caption) -> None:
        """Replace the caption until the player next moves."""
        self.captions[0].say(caption, self.captions[0].counters)

    # What is shown

    @property
    def stage_view(self) -> StageView:
        return self.stage_views[0]

    @property
    def prepared(self) -> tuple[PreparedScene, ...]:
        return self._workspace.prepared

    @property
    def now(self) -> Snapshot:
        return self.prepared[0].recording.at(self.player.own_step)

    @property
    def page(self) -> Page:
        stop = Stop(self.player.step, self.player.question)
        return Page(self.prepared, stop, self._workspace.view, self.player.reveal)

    def _show_stages(self, keep_zoom: bool) -> None:
        self.page_view.set_stages(self.page, keep_zoom)

    def _show_marks(self) -> None:
        for view, each in zip(self.stage_views, self.prepared, strict=False):
            view.stage = each.stage
            view.update()

    def _show_panels(self) -> None:
        self.page_view.set_page(self.page)

    def _show_step(self) -> None:
        self.page_view.set_page(self.page)
        self._show_picture()
        self.page_view.show_words()

    def _show_picture(self) -> None:
        self.page_view.show_picture(*self.player.picture)

    # Clicks

    def _click_stage(self, pointer: Pointer) -> None:
        if not self._use_spot(pointer):
            self.clicked.emit(pointer)

    def _use_spot(self, pointer: Pointer) -> bool:
        if choice := self._choice_at(pointer.key):
            self.player.answer(choice)
        elif isinstance(pointer.key, GoTo):
            self.player.seek(pointer.key.step)
        else:
            return False
        return True

    def _choice_at(self, key: Hashable) -> Choice | None:
        choices = self.player.question.choices if self.player.question and key is not None else ()
        return next((choice for choice in choices if key in (choice, choice.spot)), None)
