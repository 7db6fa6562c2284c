"""A small picture of what the class sees, or will see next."""

from msgspec import Struct
from PySide6.QtCore import QRectF

from recursion_core.tracing import Question
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.panel import TITLE_HEIGHT, paint_heading, paint_title
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.workspace.player import Player

_STAGE = 490, 440
_CAPTION = 46


class Preview(Struct, frozen=True):
    words: str
    prepared: tuple[PreparedScene, ...] = ()  # If it has a picture.
    step: int = 0
    question: Question | None = None


def paint_preview(canvas: Canvas, rect: QRectF, title: str, preview: Preview) -> None:
    paint_card(canvas, rect)
    room = inset(paint_heading(canvas, rect, title), 16, 0)
    if not preview.prepared:
        canvas.paragraph(preview.words, room, 26, bold=True, align=Align.CENTRE)
        return
    canvas.paragraph(preview.words, room.adjusted(0, room.height() - _CAPTION, 0, 0), 18)
    width = room.width() / len(preview.prepared)
    for side, each in enumerate(preview.prepared):
        frame = QRectF(room.left() + side * width, room.top() - 8, width, 0)
        frame.setBottom(room.bottom() - _CAPTION)
        _paint_small(canvas, frame, each, preview)


def look_ahead(player: Player, prepared: tuple[PreparedScene, ...]) -> Preview:
    if asked := player.question:
        return Preview(asked.why, prepared, asked.revealed_at)
    step, question = player.route.advance(player.step)
    if question:
        return Preview(f"Ask: {question.prompt}", prepared, step, question)
    return Preview(caption_at(prepared, step), prepared, step)


def caption_at(prepared: tuple[PreparedScene, ...], step: int) -> str:
    """Of a pair, the first side that is still running speaks."""
    scene = next(each for each in prepared if each.recording.last >= step)
    return scene.caption(scene.recording.at(step)).text


def _paint_small(canvas: Canvas, frame: QRectF, scene: PreparedScene, preview: Preview) -> None:
    """A stage at a size that it is designed for, shrunk to fit."""
    shrink = min(frame.width() / _STAGE[0], frame.height() / _STAGE[1])
    area = QRectF(0, 0, frame.width() / shrink, frame.height() / shrink)
    now = scene.recording.at(preview.step)
    with canvas.clipped(frame):
        canvas.painter.translate(frame.topLeft())
        canvas.painter.scale(shrink, shrink)
        if len(preview.prepared) > 1:
            paint_title(canvas, area, scene.recording.title)
            area.setTop(TITLE_HEIGHT)
        canvas.visible = area
        paint_stage(canvas, area, scene.stage, now, 1, preview.question)
