"""A page on one canvas. The window has a widget for each part, and the same painters."""

from PySide6.QtCore import QPointF, QRectF

from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.drawing.text import text_width
from recursion_desktop.pages.caption import paint_caption
from recursion_desktop.pages.code import paint_code
from recursion_desktop.pages.layout import SLIDE_ROOM, Room, lay_out
from recursion_desktop.pages.output import paint_output
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.page import Page, Side
from recursion_desktop.pages.panel import TITLE_HEIGHT, paint_title
from recursion_desktop.pages.slides.frame import paint_takeaway
from recursion_desktop.pages.stack import paint_stack
from recursion_desktop.pages.verdict import paint_verdict


def paint_page(
    canvas: Canvas, rect: QRectF, page: Page, room: Room = SLIDE_ROOM, t: float = 1
) -> None:
    layout, sides = lay_out(page, rect, room), list(page.sides())
    if layout.heading:
        _paint_heading(canvas, layout.heading, page)
    if page.content and layout.content:
        page.content.paint(canvas, layout.content)
    if not sides:
        return
    for name, card in layout.panels.items():
        paint_card(canvas, card)
        canvas.visible = card
        paint_panel(canvas, card, name, sides[0])
    first_spot = len(canvas.spots)
    for card, side, (_, moves) in zip(
        layout.stages, sides, page.moments(page.stop.step), strict=True
    ):
        paint_side(canvas, card, page, side, t if moves else 1)
    if page.takeaway and layout.takeaway:
        paint_takeaway(canvas, layout.takeaway, page.takeaway)
        return
    if layout.verdict and (verdict := page.verdict):
        paint_verdict(canvas, layout.verdict, verdict)
    buttons = page.buttons(canvas.spots[first_spot:])
    for card, (scene, now, caption) in zip(layout.captions, sides, strict=False):
        paint_card(canvas, card)
        paint_caption(canvas, card, caption, scene.counters(now), buttons)


def paint_panel(canvas: Canvas, rect: QRectF, name: str, side: Side) -> None:
    if name == "code":
        paint_code(canvas, rect, side.now, side.scene.notes)
    elif name == "output":
        paint_output(canvas, rect, side.scene.notes, side.now)
    elif name == "stack":
        paint_stack(canvas, rect, side.scene.recording, side.now)
    else:
        paint_stage(canvas, rect, side.scene.call_tree, side.now)


def _paint_heading(canvas: Canvas, rect: QRectF, page: Page) -> None:
    y, width = rect.center().y() - 4, rect.width() - text_width(page.position, 16) - 24
    start, end = QPointF(rect.left() + 4, y), QPointF(rect.right() - 4, y)
    canvas.text(page.heading, start, 26, bold=True, align=Align.LEFT, width=width)
    canvas.text(page.position, end, 16, canvas.theme.finished, align=Align.RIGHT)


def paint_side(canvas: Canvas, card: QRectF, page: Page, side: Side, t: float) -> None:
    paint_card(canvas, card)
    if page.is_pair:
        paint_title(canvas, card, side.scene.recording.title)
        card = card.adjusted(0, TITLE_HEIGHT, 0, 0)
    canvas.visible = card
    with canvas.clipped(inset(card, 2)):
        paint_stage(canvas, card, side.scene.stage, side.now, t)
