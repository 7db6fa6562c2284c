"""A page as SVG for the player: whole for a wide screen, and in parts for an upright phone."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from io import BytesIO

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from recursion_desktop.drawing.canvas import Canvas, Spot
from recursion_desktop.drawing.cards import paint_card
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.painting import SLIDE, WITHIN_MARGINS, paint_slide
from recursion_desktop.export.svg import svg_of
from recursion_desktop.pages.layout import lay_out
from recursion_desktop.pages.page import Page, Side
from recursion_desktop.pages.painting import paint_page, paint_panel, paint_side
from recursion_desktop.pages.slides.text import PicturePage

_UPRIGHT_WORDS = QRectF(0, 0, 1024, 1200)
_UPRIGHT_STAGE, _UPRIGHT_HALF = QRectF(0, 0, 640, 560), QRectF(0, 0, 640, 440)

_PNG = "data:image/png;base64,"
_PIECE = re.compile(rf'(<g [^>]*>|(?<=href="){_PNG}[^"]*)')
_CLIP_NAME = re.compile(r'(?<=id=")clipPath|(?<="url\(#)clipPath')
_LARGE_IMAGE = 100_000  # Characters.

Box = tuple[float, float, float, float]


class Drawing(Struct):
    box: Box
    pieces: list[int]
    spots: list[tuple[int, Box]]  # Where each choice of a question can be clicked.


class Pieces:
    """Neighbouring pages share most of their markup, so each piece of it is stored once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def numbers(self, markup: str) -> list[int]:
        known = self._numbers
        return [known.setdefault(piece, len(known)) for piece in _PIECE.split(markup)]

    def texts(self) -> list[str]:
        return [
            _as_webp(piece) if len(piece) > _LARGE_IMAGE and piece.startswith(_PNG) else piece
            for piece in self._numbers
        ]


def _as_webp(address: str) -> str:
    """Qt writes even a photograph as PNG."""
    from PIL import Image

    file = BytesIO()
    Image.open(BytesIO(b64decode(address.removeprefix(_PNG)))).save(file, "WEBP", quality=90)
    return min(address, "data:image/webp;base64," + b64encode(file.getvalue()).decode(), key=len)


class PageDrawings:
    def __init__(self, page: Page, pieces: Pieces) -> None:
        self._page, self._pieces, self._count = page, pieces, 0
        self.wide = self._draw(SLIDE, partial(paint_slide, page=page))
        self.stages: list[Drawing] = []  # On a phone, these stand above the caption,
        self.panels: list[Drawing] = []  # and these below.
        if isinstance(page.content, PicturePage):
            self.stages = [self.wide]
        elif page.content:
            rect = _UPRIGHT_WORDS
            self.stages = [self._draw(rect, partial(paint_page, rect=rect, page=page))]
        else:
            self._draw_demo_in_parts()

    def _draw_demo_in_parts(self) -> None:
        page, sides = self._page, list(self._page.sides())
        card = _UPRIGHT_HALF if page.is_pair else _UPRIGHT_STAGE
        for side in sides:
            paint = partial(paint_side, card=card, page=page, side=side, t=1)
            self.stages.append(self._draw(card, paint))
        for name, card in lay_out(page, WITHIN_MARGINS).panels.items():
            self.panels.append(self._draw(card, partial(_paint_card, card, name, sides[0])))

    def _draw(self, rect: QRectF, paint: Callable[[Canvas], None]) -> Drawing:
        spots: list[Spot] = []

        def paint_on(painter: QPainter) -> None:
            paint(canvas := Canvas(painter, THEMES["light"], rect))
            spots.extend(canvas.spots)

        svg = svg_of(rect, paint_on)
        self._count += 1  # Drawings that are shown together must not share names.
        markup = _CLIP_NAME.sub(
            f"clip{self._count}-", svg[svg.index("<defs>") : svg.rindex("</svg>")]
        )
        return Drawing(_box(rect), self._pieces.numbers(markup), self._places_of_choices(spots))

    def _places_of_choices(self, spots: list[Spot]) -> list[tuple[int, Box]]:
        asked, rects = self._page.stop.asked, {spot.key: spot.rect for spot in spots}
        return [
            (number, _box(rects[key]))
            for number, choice in enumerate(asked.choices if asked else ())
            for key in (choice, choice.spot)  # A button beside the caption, or a part of the stage.
            if key is not None and key in rects
        ]


def _paint_card(card: QRectF, name: str, side: Side, canvas: Canvas) -> None:
    paint_card(canvas, card)
    paint_panel(canvas, card, name, side)


def _box(rect: QRectF) -> Box:
    return round(rect.x(), 1), round(rect.y(), 1), round(rect.width(), 1), round(rect.height(), 1)
