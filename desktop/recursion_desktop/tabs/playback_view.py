"""Everything below a tab's controls: stages, panels, captions and transport, on one player."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QObject, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from recursion_core.lessons.lesson import View
from recursion_core.tracing import Caption, Choice, Question, Snapshot
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.pages.code import paint_code
from recursion_desktop.pages.panel import panel_scale
from recursion_desktop.pages.shares import PANELS, PANELS_PERCENT, panel_shares
from recursion_desktop.pages.stack import describe_stack, paint_stack
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.widgets.caption_bar import CaptionBar
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.widgets.panel import Panel
from recursion_desktop.widgets.stage_view import StageView
from recursion_desktop.widgets.transport import Transport
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.player import Player

GAP = 9
_LEAST_FOR_THREE_COLUMNS = 800
_NARROW_BESIDE_PERCENT = 40


def _splitter(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])  # Qt keeps the proportions.
    return splitter


class PlaybackView(QWidget):
    clicked = Signal(object)  # A Pointer on the first stage, unless it answered or sought.
    room_changed = Signal()  # See `is_narrow`.

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.player = Player(jobs, self)
        self.prepared: tuple[PreparedScene, ...] = ()
        self._panels_wanted = View()
        self._heights_by_hand = False
        self._widths_by_hand: dict[tuple[bool, ...], list[int]] = {}  # For each set of columns.
        self._beside: QWidget | None = None
        self._beside_percent = 0
        self.is_narrow = False  # Too narrow for something on each side of the stage.

        self.stage_views = (StageView(), StageView("Second stage"))
        self.captions = (CaptionBar(), CaptionBar())
        self.code = Panel("Code", self._paint_code)
        self.stack = Panel("Call stack", self._paint_stack)
        self.call_tree = StageView("Call tree")
        self.transport = Transport(self.player)
        self._arrange()

        self.player.changed.connect(self._show_step)
        self.player.glided.connect(self._show_picture)
        self.stage_views[0].clicked.connect(self._click_stage)
        for widget in (self.stage_views[1], self.stack, self.call_tree, self.captions[0]):
            widget.clicked.connect(self._use_spot)

    def _arrange(self) -> None:
        self.centre = QWidget()
        self._centre_column = QVBoxLayout(self.centre)
        column = QVBoxLayout(self)
        stages, captions = QHBoxLayout(), QHBoxLayout()
        for layout in (self._centre_column, column, stages, captions):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(GAP)
        for view, caption in zip(self.stage_views, self.captions, strict=True):
            stages.addWidget(view, stretch=1)
            captions.addWidget(caption, stretch=1)
        self._centre_column.addLayout(stages, stretch=1)
        shares = {getattr(self, name): 1 for name in PANELS}
        self._panels = _splitter(Qt.Orientation.Vertical, shares)
        shares = {self.centre: 100 - PANELS_PERCENT, self._panels: PANELS_PERCENT}
        self._across = _splitter(Qt.Orientation.Horizontal, shares)
        self._panels.splitterMoved.connect(self._keep_heights)
        self._across.splitterMoved.connect(self._keep_widths)
        self._panels.installEventFilter(self)
        column.addWidget(self._across, stretch=1)
        column.addLayout(captions)
        column.addWidget(self.transport)
        self._show_what_is_wanted()

    # What a tab may add

    def add_beside(self, widget: QWidget, percent: int) -> None:
        """Put a widget to the left of the stage, with a share of the width."""
        self._across.insertWidget(0, widget)
        self._beside, self._beside_percent = widget, percent
        self._share_widths()

    def show_beside(self, shown: bool) -> None:
        """In a narrow playback it takes the place of the panels."""
        assert self._beside
        if self._beside.isHidden() == shown:
            self._beside.setVisible(shown)
            self._show_what_is_wanted()
            self._share_widths()

    def _share_widths(self) -> None:
        """When the panels hide, their room goes to the stage and not to what is beside it."""
        if widths := self._widths_by_hand.get(self._columns):
            self._across.setSizes([100 * width for width in widths])
        elif self._beside:
            beside = _NARROW_BESIDE_PERCENT if self.is_narrow else self._beside_percent
            beside = 0 if self._beside.isHidden() else beside
            panels = 31 if beside else PANELS_PERCENT
            stage = 100 - beside - (0 if self._panels.isHidden() else panels)
            self._across.setSizes([100 * beside, 100 * stage, 100 * panels])

    @property
    def _columns(self) -> tuple[bool, ...]:
        return tuple(not widget.isHidden() for widget in (self._beside, self._panels) if widget)

    def _keep_widths(self) -> None:
        self._widths_by_hand[self._columns] = self._across.sizes()

    def add_below(self, widget: QWidget) -> None:
        self._centre_column.addWidget(widget)

    def say(self, caption: Caption) -> None:
        """Replace the caption until the player next moves."""
        self.captions[0].say(caption, self.captions[0].counters)

    # What is shown

    @property
    def stage_view(self) -> StageView:
        return self.stage_views[0]

    @property
    def now(self) -> Snapshot:
        return self.prepared[0].recording.at(self.player.step)

    def show_prepared(
        self,
        prepared: tuple[PreparedScene, ...],
        steps: range | None = None,
        at: int = 0,
        glide: bool = False,
        keep_zoom: bool = False,
    ) -> None:
        self.prepared = prepared
        pair = len(prepared) > 1
        self.stage_views[1].set_stage(None)
        for view, each in zip(self.stage_views, prepared, strict=False):
            view.set_stage(each.stage, each.recording.title if pair else "", keep_zoom)
        self.call_tree.set_stage(prepared[0].call_tree)
        self.code.setAccessibleDescription(prepared[0].recording.listing.text)
        self._show_what_is_wanted()
        self.player.load(tuple(each.recording for each in prepared), steps, at, glide)

    def show_panels(self, view: View) -> None:
        self._panels_wanted = view
        self._show_what_is_wanted()

    def _show_what_is_wanted(self) -> None:
        pair = len(self.prepared) > 1
        self.stage_views[1].setVisible(pair)
        self.captions[1].setVisible(pair)
        for caption in self.captions:
            caption.set_stacked(pair)
        shares = self._share_heights()
        for name in PANELS:
            getattr(self, name).setVisible(name in shares)
        if self._panels.isHidden() == bool(shares):
            self._panels.setVisible(bool(shares))
            self._share_widths()

    def _share_heights(self) -> dict[str, float]:
        if self.is_narrow and self._beside and not self._beside.isHidden():
            return {}
        room = QSizeF(self._panels.size()) / panel_scale(self._panels.width(), look().scale)
        shares = panel_shares(self._panels_wanted, self.prepared, room)
        if not self._heights_by_hand:
            self._panels.setSizes([round(10_000 * shares.get(name, 1)) for name in PANELS])
        return shares

    def _keep_heights(self) -> None:
        self._heights_by_hand = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.StyleChange):
            self._share_heights()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._measure()

    def _measure(self) -> None:
        if self.is_narrow != (self.width() < look().px(_LEAST_FOR_THREE_COLUMNS)):
            self.is_narrow = not self.is_narrow
            self.room_changed.emit()
            self._show_what_is_wanted()
            self._share_widths()

    def _show_step(self) -> None:
        player = self.player
        self._show_picture()
        for bar, each in zip(self.captions, self.prepared, strict=False):
            now = each.recording.at(player.step)
            said = Stop(player.step, player.question).caption or player.reveal
            buttons = self._choices_off_stage(player.question) if player.question else ()
            bar.say(said or each.caption(now), each.counters(now), buttons)
        if self.prepared:
            self.stack.setAccessibleDescription(
                describe_stack(self.prepared[0].recording, self.now)
            )
        self.code.update()
        self.stack.update()

    def _choices_off_stage(self, question: Question) -> tuple[Choice, ...]:
        """These become buttons. In a view such as the call tree, that is all of them."""
        self.stage_view.repaint()
        return tuple(c for c in question.choices if not self.stage_view.spot_of(c.spot))

    def _show_picture(self) -> None:
        step, t = self.player.picture
        for view, each in zip(self.stage_views, self.prepared, strict=False):
            waiting = step > each.recording.last
            view.show_step(each.recording.at(step), 1 if waiting else t, self.player.question)
        if self.prepared:
            self.call_tree.show_step(self.prepared[0].recording.at(step), t)

    def _paint_code(self, canvas: Canvas, rect: QRectF) -> None:
        if self.prepared:
            paint_code(canvas, rect, self.now)

    def _paint_stack(self, canvas: Canvas, rect: QRectF) -> None:
        if self.prepared:
            paint_stack(canvas, rect, self.prepared[0].recording, self.now)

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
