"""One page laid out as the window lays it out, less the controls."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.drawing.text import text_width
from recursion_desktop.drawing.theme import Theme
from recursion_desktop.export.pages import Page
from recursion_desktop.pages.caption import CAPTION_HEIGHT, STACKED_CAPTION_HEIGHT, paint_caption
from recursion_desktop.pages.code import paint_code
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.panel import TITLE_HEIGHT, paint_title
from recursion_desktop.pages.shares import PANELS_PERCENT, panel_shares
from recursion_desktop.pages.stack import paint_stack

SLIDE = QRectF(0, 0, 1280, 720)
_GAP = 9
_HEADING_HEIGHT = 44


def divided(rect: QRectF, shares: list[float], down: bool = False) -> list[QRectF]:
    length = (rect.height() if down else rect.width()) - _GAP * (len(shares) - 1)
    parts, start = [], 0.0
    for share in shares:
        size = length * share / sum(shares)
        part = (
            QRectF(0, start, rect.width(), size) if down else QRectF(start, 0, size, rect.height())
        )
        parts.append(part.translated(rect.topLeft()))
        start += size + _GAP
    return parts


def paint_stages(canvas: Canvas, rect: QRectF, page: Page, t: float = 1) -> None:
    sides = list(page.sides())
    for card, (each, now, _) in zip(divided(rect, [1] * len(sides)), sides, strict=True):
        paint_card(canvas, card)
        if len(sides) > 1:
            paint_title(canvas, card, each.recording.title)
            card.setTop(card.top() + TITLE_HEIGHT)
        canvas.visible = card
        with canvas.clipped(inset(card, 2)):
            waiting = now.index < page.stop.step
            paint_stage(canvas, card, each.stage, now, 1 if waiting else t, page.stop.asked)


def paint_page(canvas: Canvas, page: Page, t: float = 1) -> None:
    canvas.painter.fillRect(SLIDE, canvas.theme.window)
    sides, room = list(page.sides()), inset(SLIDE, 16, 12)
    at = room.topLeft() + QPointF(4, _HEADING_HEIGHT / 2 - 4)
    end = QPointF(room.right() - 4, at.y())
    width = room.width() - text_width(page.source.position, 16) - 24
    canvas.text(page.source.heading, at, 26, bold=True, align=Align.LEFT, width=width)
    canvas.text(page.source.position, end, 16, canvas.theme.finished, align=Align.RIGHT)

    height = STACKED_CAPTION_HEIGHT if len(sides) > 1 else CAPTION_HEIGHT
    foot = QRectF(room.left(), room.bottom() - height, room.width(), height)
    room.adjust(0, _HEADING_HEIGHT, 0, -height - _GAP)
    paint_stages(canvas, _paint_panels(canvas, room, page), page, t)

    # A choice that the picture has no place for becomes a button.
    on_stage = {spot.key for spot in canvas.spots}
    choices = page.stop.asked.choices if page.stop.asked else ()
    buttons = tuple(c for c in choices if c.spot is None or c.spot not in on_stage)
    for card, (each, now, caption) in zip(divided(foot, [1] * len(sides)), sides, strict=True):
        paint_card(canvas, card)
        paint_caption(canvas, card, caption, each.counters(now), buttons)


def _paint_panels(canvas: Canvas, room: QRectF, page: Page) -> QRectF:
    """Returns the room that is left for the stage."""
    view, (each, now, _) = page.source.slide.view, next(page.sides())
    stage, side = divided(room, [100 - PANELS_PERCENT, PANELS_PERCENT])
    shares = panel_shares(view, page.source.prepared, side.size())
    if not shares:
        return room
    for name, card in zip(shares, divided(side, list(shares.values()), down=True), strict=True):
        paint_card(canvas, card)
        canvas.visible = card
        if name == "code":
            paint_code(canvas, card, now)
        elif name == "stack":
            paint_stack(canvas, card, each.recording, now)
        else:
            paint_stage(canvas, card, each.call_tree, now)
    return stage


def paint_section(canvas: Canvas, title: str, heading: str) -> None:
    theme = canvas.theme
    canvas.painter.fillRect(SLIDE, theme.window)
    if title != heading:
        canvas.paragraph(title, QRectF(120, 200, 1040, 60), 30, theme.finished)
    canvas.paragraph(heading, QRectF(120, 260, 1040, 170), 60, bold=True)
    canvas.box(QRectF(120, 444, 120, 8), theme.active, radius=4)


def page_image(page: Page, theme: Theme, scale: float, t: float = 1) -> QImage:
    image = QImage((SLIDE.size() * scale).toSize(), QImage.Format.Format_RGBX8888)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint_page(Canvas(painter, theme, SLIDE), page, t)
    return image
