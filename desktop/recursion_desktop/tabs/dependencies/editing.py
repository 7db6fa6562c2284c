"""Editing the graph on its drawing, by mouse or keys."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from recursion_core.graphs.demos.extent import Extent
from recursion_core.graphs.demos.picture import EdgeMark
from recursion_core.graphs.editing import edits
from recursion_core.graphs.layout import Pins
from recursion_core.graphs.model.graph import Edge
from recursion_core.text_files import cleaned
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.graphs import Fit, GraphDrawing
from recursion_desktop.stages.dependencies.stages import WHOLE_GRAPH, GraphStage
from recursion_desktop.tabs.dependencies import hints
from recursion_desktop.tabs.dependencies.asking import Asking, node_of
from recursion_desktop.tabs.dependencies.graph_input import GraphInput
from recursion_desktop.tabs.dependencies.name_box import NameBox
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import DELETE, claims_delete
from recursion_desktop.widgets.painted import Pointer

_CTRL_AND_SHIFT = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_WAYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Editing(QObject):
    paste_wanted = Signal()

    def __init__(self, graph: GraphInput, asking: Asking, playback: PlaybackView) -> None:
        super().__init__(graph)
        self._graph, self._asking, self._view = graph, asking, playback.stage_view
        self._edge: Edge | None = None  # The edge last clicked.
        self._drag: tuple[str, Pointer] | None = None
        self._hovered: str | None = None
        self.name_box = NameBox(self._view)
        self._view.overlay = self._paint
        self._view.installEventFilter(self)
        self._view.double_clicked.connect(self._double_click)
        self._view.hovered.connect(self._hover)
        self._view.dragged.connect(self._dragged)
        playback.clicked.connect(self._click)
        graph.workspace.shown.connect(self._forget)
        graph.workspace.player.changed.connect(self._forget)

    def choose(self, node: str | None) -> None:
        self._view.chosen, self._edge = None if node is None else ("node", node), None
        self._view.update()

    # The edits

    def add_node(self, at: QPointF | None = None) -> None:
        placed = self._placed()
        point = (
            placed[1].to_layout(at)
            if placed and at is not None and self._keeps_places(placed[0])
            else None
        )

        def add(name: str) -> None:
            self._graph.edit(
                lambda text, progress: edits.add_node(text, name, progress),
                lambda pins: pins.moved(cleaned(name).strip(), point) if point else pins,
            )

        self.name_box.ask("", at, add)

    def rename(self, node: str) -> None:
        def rename(name: str) -> None:
            self._graph.edit(
                lambda text, progress: edits.rename_node(text, node, name, progress),
                lambda pins: pins.renamed(node, cleaned(name).strip()),
            )

        if (placed := self._placed()) and self._graph.demo:
            (drawing, fit), name = placed, self._graph.demo.reading.graph.label(node)
            at = drawing.rect(fit, node).center() if node in drawing.graph.needs else None
            self.name_box.ask(name, at, rename)

    def delete(self, node: str) -> None:
        self._graph.edit(lambda text, progress: edits.delete_node(text, node, progress))

    def link(self, needer: str, needed: str) -> None:
        self._graph.edit(lambda text, progress: edits.add_edge(text, needer, needed, progress))

    def unlink(self, needer: str, needed: str) -> None:
        self._graph.edit(lambda text, progress: edits.remove_edge(text, needer, needed, progress))

    def _placed(self) -> tuple[GraphDrawing, Fit] | None:
        """The drawing and where it is, if it can be edited."""
        view = self._view
        if (
            not isinstance(view.stage, GraphStage)
            or not view.stage.demo.is_editable
            or not view.now
        ):
            return None
        visible = view.area.intersected(view.bounds.translated(view.origin))
        if visible.isEmpty():  # The panels around it have taken all the room.
            return None
        drawing = view.stage.drawing_at(view.now)
        return drawing, view.stage.fit(view.area, visible, drawing)

    def _keeps_places(self, drawing: GraphDrawing) -> bool:
        """In bands, or in a part that follows the search, a node's place has a meaning."""
        demo = self._graph.demo
        return bool(demo and drawing.layout is demo.layout and not demo.layout.bands)

    def _move(self, drawing: GraphDrawing, change: Callable[[Pins], Pins]) -> None:
        if self._keeps_places(drawing):
            self._graph.move_node(change)
        else:
            self._graph.workspace.said.emit(
                "This view places the nodes itself, so none can be moved."
            )

    # The mouse

    def _click(self, pointer: Pointer) -> None:
        node = node_of(pointer.key)
        self.choose(None if self._asking.takes_clicks else node)
        if node is not None:
            self._asking.pick(node, adding=bool(pointer.modifiers & _CTRL_AND_SHIFT))
        elif (around := node_of(pointer.key, "more")) is not None:
            self._graph.look(near=[around])
        elif pointer.key == WHOLE_GRAPH:
            self._graph.look(view=Extent.WHOLE, near=[])
        else:
            self.choose_edge(pointer)

    def choose_edge(self, pointer: Pointer) -> Edge | None:
        placed = self._placed()
        self.show_edge(placed[0].edge_at(placed[1], pointer.at) if placed else None)
        return self._edge

    def show_edge(self, edge: Edge | None) -> None:
        """Picks it out, and says where it was written."""
        self._edge = edge
        self._view.update()

    def _double_click(self, pointer: Pointer) -> None:
        if not self._placed() or self._graph.workspace.player.predict or self._asking.takes_clicks:
            return
        if (node := node_of(pointer.key)) is not None:
            self.rename(node)
        elif pointer.key is None:
            self.add_node(pointer.at)

    def _dragged(self, key: Hashable, pointer: Pointer, dropped: bool) -> None:
        """A node dropped on another needs it. Dropped anywhere else, it moves."""
        node, placed = node_of(key), self._placed()
        self._drag = None if dropped or node is None else (node, pointer)
        self._view.update()
        if not dropped or node is None or not placed or node not in placed[0].graph.needs:
            return
        target = node_of(pointer.key)
        if target not in (None, node):
            self.link(node, str(target))
        elif self._view.bounds.translated(self._view.origin).contains(pointer.at):
            self._move(placed[0], lambda pins: pins.moved(node, placed[1].to_layout(pointer.at)))

    def _hover(self, pointer: Pointer) -> None:
        self._hovered = node_of(pointer.key)
        self._view.update()

    def _paint(self, canvas: Canvas, area: QRectF) -> None:
        stage, visible = self._view.stage, area.intersected(canvas.visible)
        if not isinstance(stage, GraphStage) or not self._view.now or visible.isEmpty():
            return
        drawing = stage.drawing_at(self._view.now)
        fit = stage.fit(area, visible, drawing)
        node = self._asking.chosen_node if self._hovered is None else self._hovered
        with canvas.clipped(stage.room(visible)):
            if self._edge and self._edge in drawing.layout.routes:
                drawing.paint_edge(canvas, fit, self._edge, EdgeMark(Tone.LOOKING))
            if node is not None and node in drawing.graph.needs and not self._drag:
                hints.paint_attention(canvas, drawing, fit, node)
        if self._edge and (origin := stage.demo.origins.of(self._edge)):
            words = " needs ".join(map(stage.demo.called, self._edge))
            hints.paint_origin(canvas, words, origin, stage.room(visible).bottom())
        if self._drag and self._drag[0] in drawing.graph.needs:
            node, pointer = self._drag
            target = node_of(pointer.key)
            if target is not None and target != node and target in drawing.graph.needs:
                hints.paint_link(canvas, drawing, fit, node, target)
            else:
                hints.paint_move(canvas, drawing, fit, node, pointer.at)

    def _forget(self) -> None:
        self._edge = None

    # The keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if claims_delete(event):
            return True
        if event.type() is not QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        node, key = self._asking.chosen_node, event.key()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste_wanted.emit()
        elif not (placed := self._placed()):
            return False
        elif node is not None and node not in placed[0].graph.needs:
            return False  # The search has moved on since it was chosen.
        elif key in _WAYS and _CTRL_AND_SHIFT in event.modifiers() and node is not None:
            self._move(placed[0], lambda pins: pins.nudged(node, _WAYS[key], placed[0].layout))
        elif key in (Qt.Key.Key_N, Qt.Key.Key_Insert):  # A MacBook has no Ins.
            self.add_node()
        elif key == Qt.Key.Key_F2 and node is not None:
            self.rename(node)
        elif key in DELETE and node is not None:
            self.delete(node)
        elif key in DELETE and self._edge:
            self.unlink(*self._edge)
        else:
            return False
        return True
