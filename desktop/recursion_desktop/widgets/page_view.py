"""A page in the window: a widget for each part, so that a glide repaints only what moves."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.pages.layout import GAP, PANELS, Divider, Names, Room, lay_out, least_size
from recursion_desktop.pages.output import describe_output
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_panel
from recursion_desktop.pages.stack import describe_stack
from recursion_desktop.pages.verdict import paint_verdict
from recursion_desktop.widgets.caption_bar import CaptionBar
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.panel import Panel
from recursion_desktop.widgets.stage_view import StageView
from recursion_desktop.widgets.takeaway_bar import TakeawayBar

_LEAST_FOR_THREE_COLUMNS = 800
_MOST_DIVIDERS = 2 + len(PANELS) - 1
_REARRANGING = (
    QEvent.Type.Resize,
    QEvent.Type.Show,
    QEvent.Type.StyleChange,
    QEvent.Type.LayoutRequest,
)


class Handle(QWidget):
    """Lies over a divider, and drags it."""

    dragged = Signal(object, object)  # The names of the parts, and their new sizes.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.divider: Divider | None = None
        self._pressed: tuple[QPointF, Divider] | None = None

    def set_divider(self, divider: Divider | None) -> None:
        self.divider = divider
        _place(self, divider.rect if divider else None)
        if divider:
            shapes = Qt.CursorShape
            self.setCursor(shapes.SplitVCursor if divider.down else shapes.SplitHCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.divider and event.button() is Qt.MouseButton.LeftButton:
            self._pressed = event.globalPosition(), self.divider

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            start, divider = self._pressed
            moved = event.globalPosition() - start
            self.dragged.emit(
                divider.names, divider.moved(moved.y() if divider.down else moved.x())
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None


class _Rows(QWidget):
    """A tab's own widgets, as wide as the stage."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(GAP)

    def height_at(self, width: int) -> int:
        column = self.column
        wraps = column.hasHeightForWidth()
        return column.heightForWidth(width) if wraps else column.sizeHint().height()


class PageView(QWidget):
    room_changed = Signal()  # See `is_narrow`.

    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self.is_narrow = False  # Too narrow for something on each side of the stage.
        self.centre = QWidget(self)  # The stages, and what is above and below them.
        self.stage_views = (StageView(), StageView("Second stage"))
        self.captions = (CaptionBar(), CaptionBar())
        self.verdict = Panel("Verdict", self._paint_verdict)
        self.code = Panel("Code", partial(self._paint_panel, "code"))
        self.stack = Panel("Call stack", partial(self._paint_panel, "stack"))
        self.call_tree = StageView("Call tree")
        self.output = Panel("Output", partial(self._paint_panel, "output"))
        self.takeaway = TakeawayBar(self)
        self.handles = [Handle(self) for _ in range(_MOST_DIVIDERS)]
        panels = self.code, self.stack, self.call_tree, self.output
        self._panels = dict(zip(PANELS, panels, strict=True))
        self._above, self._below = _Rows(self.centre), _Rows(self.centre)
        self._beside: QWidget | None = None
        self._beside_share, self._for_panels = 0.0, False
        self._dragged: dict[Names, Sequence[float]] = {}
        self._least = QSize()

        for view in self.stage_views:
            view.setParent(self.centre)
        for part in (*self._panels.values(), *self.captions, self.verdict):
            part.setParent(self)
        for handle in self.handles:
            handle.dragged.connect(self._keep_sizes)
        for rows in (self._above, self._below):
            rows.installEventFilter(self)
        self._arrange()

    # What a tab may add

    def add_beside(self, widget: QWidget, percent: int, for_panels: bool = False) -> None:
        """Put a widget to the left of the stage, or in the panels' place, with a share of width."""
        self._for_panels = for_panels
        self._beside, self._beside_share = widget, percent / 100
        widget.setParent(self)
        self.show_beside(True)

    def show_beside(self, shown: bool) -> None:
        """In a narrow view it takes the place of the panels."""
        assert self._beside
        self._beside.setVisible(shown)
        self._arrange()

    def add_below(self, widget: QWidget) -> None:
        self._below.column.addWidget(widget)

    def add_above(self, widget: QWidget) -> None:
        self._above.column.addWidget(widget)

    # What is shown

    def set_stages(self, page: Page, keep_zoom: bool = False) -> None:
        """Make ready for new scenes. Nothing is drawn on a stage until `show_picture`."""
        self.stage_views[1].set_stage(None)
        for view, each in zip(self.stage_views, page.prepared, strict=False):
            view.set_stage(each.stage, each.recording.title if page.is_pair else "", keep_zoom)
        self.call_tree.set_stage(page.prepared[0].call_tree)
        self.code.setAccessibleDescription(page.prepared[0].recording.listing.text)
        self.set_page(page)

    def set_page(self, page: Page) -> None:
        """Give each part its place."""
        before, self.page = self.page, page
        if (
            page.prepared is not before.prepared
            or page.view != before.view
            or page.is_verdict == self.verdict.isHidden()
        ):
            self._arrange()

    def show_picture(self, step: int, t: float) -> None:
        """Only the stages, with the glide into a step as far as `t`."""
        moments = list(self.page.moments(step))
        for view, (now, moves) in zip(self.stage_views, moments, strict=False):
            view.show_step(now, t if moves else 1)
        for now, _ in moments[:1]:
            self.call_tree.show_step(now, t)

    def show_words(self) -> None:
        """The captions and the panels, which keep still during a glide."""
        sides = list(self.page.sides())
        if self.page.stop.asked:
            self.stage_views[0].repaint()  # To learn which choices it has a place for.
        buttons = self.page.buttons(self.stage_views[0].spots)
        for bar, (scene, now, caption) in zip(self.captions, sides, strict=False):
            bar.say(caption, scene.counters(now), buttons)
        for scene, now, _ in sides[:1]:
            self.stack.setAccessibleDescription(describe_stack(scene.recording, now))
            self.output.setAccessibleDescription(describe_output(scene.notes, now))
        if verdict := self.page.verdict:
            self.verdict.setAccessibleDescription(f"{verdict.headline}. {verdict.detail}")
            announce(self.verdict, verdict.headline)
        self.verdict.update()
        self.code.update()
        self.stack.update()
        self.output.update()

    def _paint_panel(self, name: str, canvas: Canvas, rect: QRectF) -> None:
        if side := next(self.page.sides(), None):
            paint_panel(canvas, rect, name, side)

    def _paint_verdict(self, canvas: Canvas, rect: QRectF) -> None:
        if verdict := self.page.verdict:
            paint_verdict(canvas, rect, verdict)

    # Where it goes

    def minimumSizeHint(self) -> QSize:
        return self._least

    def event(self, event: QEvent) -> bool:
        if event.type() in _REARRANGING:
            if self.is_narrow != (self.width() < look().px(_LEAST_FOR_THREE_COLUMNS)):
                self.is_narrow = not self.is_narrow
                self.room_changed.emit()
            self._arrange()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() is QEvent.Type.LayoutRequest
        ):  # What is above or below has changed its size.
            self._arrange()
        return False

    def _keep_sizes(self, names: Names, sizes: Sequence[float]) -> None:
        self._dragged[tuple(names)] = sizes
        self._arrange()

    def _room(self) -> Room:
        room = Room(look().scale, is_narrow=self.is_narrow, dragged=self._dragged)
        if self._beside and not self._beside.isHidden():
            least = self._beside.minimumSizeHint().expandedTo(self._beside.minimumSize())
            room = replace(room, beside=self._beside_share, least_beside=least.width())
            room = replace(room, for_panels=self._for_panels)
        room = replace(room, least_below=self._below.column.minimumSize().width())
        stages = lay_out(self.page, QRectF(self.rect()), room).stages
        width = _pixels(stages[0] | stages[-1]).width()
        return replace(room, above=self._above.height_at(width), below=self._below.height_at(width))

    def _arrange(self) -> None:
        room = self._room()
        layout = lay_out(self.page, QRectF(self.rect()), room)
        centre = _pixels((layout.above or layout.stages[0]) | (layout.below or layout.stages[-1]))
        self.centre.setGeometry(centre)
        for view, rect in zip_longest(self.stage_views, layout.stages):
            _place(view, None if rect is None else rect.translated(-centre.topLeft()))
        # Never hidden, or they would not hear that one of their widgets has been shown.
        for rows, rect in ((self._above, layout.above), (self._below, layout.below)):
            rows.setGeometry(_pixels(rect or QRectF()).translated(-centre.topLeft()))
        for bar, rect in zip_longest(self.captions, layout.captions):
            _place(bar, rect)
        _place(self.verdict, layout.verdict)
        self.takeaway.setGeometry(_pixels(layout.takeaway or QRectF()))
        for name, panel in self._panels.items():
            _place(panel, layout.panels.get(name))
        for handle, divider in zip_longest(self.handles, layout.dividers):
            handle.set_divider(divider)
        if self._beside and layout.beside:
            _place(self._beside, layout.beside)
        if (least := least_size(self.page, room).toSize()) != self._least:
            self._least = least
            self.updateGeometry()


def _pixels(rect: QRectF) -> QRect:
    """Each edge is rounded by itself, so that every gap is as wide as the next."""
    left, top = round(rect.left()), round(rect.top())
    return QRect(left, top, round(rect.right()) - left, round(rect.bottom()) - top)


def _place(widget: QWidget, rect: QRectF | None) -> None:
    if rect is not None:
        widget.setGeometry(_pixels(rect))
    widget.setVisible(rect is not None)
