"""A small picture of what the class sees, or will see next."""

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt

from recursion_core.tracing import Question
from recursion_core.tracing.route import Stop
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.drawing.fitting import scale_to_fit, shrunk
from recursion_desktop.pages.layout import STAGES_ONLY
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.painting import paint_page
from recursion_desktop.pages.panel import paint_heading
from recursion_desktop.pages.slides.frame import WIDE
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.workspace.player import Player

_STAGE = 490, 440
_CAPTION = 46


class Preview(Struct, frozen=True):
    words: str
    prepared: tuple[PreparedScene, ...] = ()  # If it has a picture.
    step: int = 0
    question: Question | None = None
    slide: Page | None = None  # Or this, if it is no demo.

    @property
    def page(self) -> Page:
        return Page(self.prepared, Stop(self.step, self.question))


def preview_of(page: Page) -> Preview:
    assert page.content
    return Preview(page.content.description, question=page.stop.asked, slide=page)


def paint_preview(canvas: Canvas, rect: QRectF, title: str, preview: Preview) -> None:
    paint_card(canvas, rect)
    room = inset(paint_heading(canvas, rect, title), 16, 0)
    if preview.slide:
        size = WIDE.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        paint_page(canvas, centred(room.center(), size.width(), size.height()), preview.slide)
        return
    if not preview.prepared:
        canvas.paragraph(preview.words, room, 26, bold=True, align=Align.CENTRE)
        return
    canvas.paragraph(preview.words, room.adjusted(0, room.height() - _CAPTION, 0, 0), 18)
    frame, page = room.adjusted(0, -4, 0, -_CAPTION), preview.page
    # The stages are laid out at a size that they are designed for, and shrunk to fit.
    scale = scale_to_fit(frame, _STAGE[0] * len(page.prepared), _STAGE[1])
    with shrunk(canvas, frame, scale) as area:
        paint_page(canvas, area, page, STAGES_ONLY)


def look_ahead(player: Player, prepared: tuple[PreparedScene, ...]) -> Preview:
    if asked := player.question:
        return Preview(asked.why, prepared, asked.revealed_at)
    step, question = player.route.advance(player.step)
    if question:
        return Preview(f"Ask: {question.prompt}", prepared, step, question)
    return Preview(caption_at(prepared, step), prepared, step)


def caption_at(prepared: tuple[PreparedScene, ...], step: int) -> str:
    """Of a pair, the first side that has moved speaks."""
    page = Page(prepared, Stop(step))
    if verdict := page.verdict:
        return verdict.headline
    moved = [moves for _, moves in page.moments(step)]
    return list(page.sides())[moved.index(max(moved))].caption.text
