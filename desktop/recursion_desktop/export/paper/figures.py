"""A task's figures as boxes, for the worksheet or for its key."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from recursion_core.graphs.demos.picture import Picture
from recursion_core.graphs.layout import lay_out
from recursion_core.lessons.lesson import View
from recursion_core.progress import Progress
from recursion_core.tasks.task import Board, Code, Figure, Merges, Network, Still, Table, Tree
from recursion_desktop.drawing.canvas import Canvas, inset
from recursion_desktop.drawing.graphs import GraphDrawing
from recursion_desktop.export.paper.boards import board_box
from recursion_desktop.export.paper.boxes import Box
from recursion_desktop.export.paper.trees import merges_box, tree_box
from recursion_desktop.export.paper.words import code_box, table_box
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.stages.prepared import prepare_scenes

_GRAPH_SCALE, _TALLEST_GRAPH = 0.75, 330


def figure_box(figure: Figure, width: float, key: bool, progress: Progress) -> Box:
    match figure:
        case Code():
            return code_box(figure, key)
        case Table():
            return table_box(figure, key)
        case Board():
            return board_box(figure, key)
        case Tree():
            return tree_box(figure, width, key)
        case Merges():
            return merges_box(figure, width, key)
        case Network():
            return _network_box(figure, key, progress)
        case Still(scene, stage, asked, answer):

            def page() -> Page:
                prepared = prepare_scenes((scene,), stage, progress)
                return Page(prepared, answer if key else asked, View(stage))

            return stage_box(page, 700, 480).scaled(0.6)


def stage_box(page: Callable[[], Page], width: float, height: float) -> Box:
    """The page is made as it is painted, so that only one recording is held at a time."""

    def draw(canvas: Canvas) -> None:
        paint_page(canvas, QRectF(0, 0, width, height), page(), STAGES_ONLY)

    return Box(width, height, draw)


def _network_box(network: Network, key: bool, progress: Progress) -> Box:
    drawing = GraphDrawing(network.graph, lay_out(network.graph, progress), progress)
    whole = QRectF(0, 0, drawing.whole_size.width(), drawing.whole_size.height())

    def draw(canvas: Canvas) -> None:
        fit, canvas.visible = drawing.fit(whole), whole
        drawing.paint(canvas, fit, Picture())
        if not key:
            return
        for node in network.graph.needs:
            rect = drawing.rect(fit, node)
            if node in network.ringed:
                canvas.box(inset(rect, -6), None, canvas.theme.text, 3, radius=16)
            if node in network.answer:
                canvas.tag(network.answer[node], rect.topRight(), 15, canvas.theme.text)

    box = Box(whole.width(), whole.height(), draw).scaled(_GRAPH_SCALE)
    return box.within(box.width, _TALLEST_GRAPH)
