"""Where each part of a page goes: in the window, in the presenter view and in every export."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, pairwise

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF

from recursion_desktop.pages.caption import CAPTION_HEIGHT, STACKED_CAPTION_HEIGHT
from recursion_desktop.pages.code import code_height
from recursion_desktop.pages.page import Page
from recursion_desktop.pages.panel import panel_scale
from recursion_desktop.pages.stack import stack_height
from recursion_desktop.stages.notes import NO_NOTES

GAP = 9
PANELS = ("code", "stack", "call_tree", "output")
LEAST_STAGE = QSizeF(120, 80)
LEAST_PANEL = QSizeF(160, 70)
_HEADING_HEIGHT = 44
_PANELS_SHARE, _PANELS_SHARE_OF_THREE = 0.35, 0.31  # Of the width.
_OUTPUT_SHARE = 0.7  # Of the stack's height.
_NARROW_BESIDE_SHARE = 0.4
_GROWN_CODE_SHARE = 0.58  # Of the height. Code takes more only if it must.

Names = tuple[str, ...]  # Of the parts of a row or a column, in order.


class Room(Struct, frozen=True):
    """What the place where a page is shown adds to it. An exported slide adds nothing."""

    text_scale: float = 1
    stages_only: bool = False
    beside: float = 0  # The share of the width for a tab's own widget, left of the stage.
    least_beside: float = 0
    for_panels: bool = False  # That widget stands on the right, in place of the panels.
    is_narrow: bool = False  # Then what is beside the stage takes the place of the panels.
    above: float = 0  # The height of a message, which takes its room from the stage alone.
    below: float = 0  # The height of a tab's own widgets, under the stage.
    least_below: float = 0  # Their width.
    dragged: Mapping[Names, Sequence[float]] = {}  # Shares that were set by hand.


class Divider(Struct, frozen=True):
    """The gap after part `index` of a row or a column, which the window lets one drag."""

    rect: QRectF
    down: bool  # In a column.
    names: Names
    index: int
    sizes: list[float]
    least: list[float]

    def moved(self, distance: float) -> list[float]:
        """The sizes of the parts once it has moved, as far as its neighbours can give way."""
        sizes, least, i = list(self.sizes), self.least, self.index
        distance = min(max(distance, least[i] - sizes[i]), sizes[i + 1] - least[i + 1])
        sizes[i] += distance
        sizes[i + 1] -= distance
        return sizes


class Layout(Struct):
    """A part that the page does not have is None, or left out."""

    heading: QRectF | None = None
    content: QRectF | None = None
    stages: list[QRectF] = []
    captions: list[QRectF] = []
    verdict: QRectF | None = None
    panels: dict[str, QRectF] = {}
    beside: QRectF | None = None
    above: QRectF | None = None
    below: QRectF | None = None
    dividers: list[Divider] = []

    @property
    def takeaway(self) -> QRectF | None:
        """It covers the captions or the verdict, so that the picture holds still."""
        return self.captions[0] | self.captions[-1] if self.captions else self.verdict


SLIDE_ROOM, STAGES_ONLY = Room(), Room(stages_only=True)


def lay_out(page: Page, rect: QRectF, room: Room = SLIDE_ROOM) -> Layout:
    layout, rest = Layout(), QRectF(rect)
    sides = [1.0] * max(1, len(page.prepared))
    if page.content:
        return Layout(content=rest)
    if (page.heading or page.position) and not room.stages_only:
        layout.heading = QRectF(rest.topLeft(), QSizeF(rest.width(), _HEADING_HEIGHT))
        rest.setTop(layout.heading.bottom())
    if page.is_verdict and not room.stages_only:
        layout.verdict = _take_foot(rest, _caption_height(page, room))
    elif not room.stages_only:
        layout.captions = divided(_take_foot(rest, _caption_height(page, room)), sides)

    names, shares, least = zip(*_columns(page, room), strict=True)
    columns, layout.dividers = _split(rest, names, room.dragged.get(names, shares), least)
    layout.beside = columns.get("beside")
    if room.below:
        layout.below = _take_foot(columns["stages"], room.below)
    if room.above:
        layout.above = QRectF(
            columns["stages"].topLeft(), QSizeF(columns["stages"].width(), room.above)
        )
        columns["stages"].setTop(layout.above.bottom() + GAP)
    layout.stages = divided(columns["stages"], sides)
    if names := _panels(page, room):
        column, heights = columns["panels"], [LEAST_PANEL.height()] * len(names)
        wanted = room.dragged.get(names) or _panel_shares(page, names, column, room.text_scale)
        layout.panels, dividers = _split(column, names, wanted, heights, down=True)
        layout.dividers += dividers
    return layout


def least_size(page: Page, room: Room) -> QSizeF:
    """In less, parts would be too small to use."""
    widths = [least + GAP for _, _, least in _columns(page, room)]
    stages = LEAST_STAGE.height() + GAP + (room.below and room.below + GAP)
    panels = len(_panels(page, room)) * (LEAST_PANEL.height() + GAP)
    return QSizeF(sum(widths) - GAP, max(stages, panels) + _caption_height(page, room))


def divided(
    rect: QRectF, shares: Sequence[float], down: bool = False, least: Sequence[float] = ()
) -> list[QRectF]:
    """Parts with gaps between them. None is less than its `least`, if there is room for all."""
    length = (rect.height() if down else rect.width()) - GAP * (len(shares) - 1)
    sizes = [length * share / sum(shares) for share in shares]
    if least and sum(least) < length:
        spare = [max(0, size - low) for size, low in zip(sizes, least, strict=True)]
        kept = (length - sum(least)) / sum(spare)
        sizes = [low + more * kept for low, more in zip(least, spare, strict=True)]
    parts, at = [], rect.topLeft()
    for size in sizes:
        parts.append(
            QRectF(at, QSizeF(rect.width(), size) if down else QSizeF(size, rect.height()))
        )
        at += QPointF(0, size + GAP) if down else QPointF(size + GAP, 0)
    return parts


def _split(
    rect: QRectF, names: Names, shares: Sequence[float], least: Sequence[float], down: bool = False
) -> tuple[dict[str, QRectF], list[Divider]]:
    parts = divided(rect, shares, down, least)
    sizes = [part.height() if down else part.width() for part in parts]
    gaps = (
        QRectF(a.bottomLeft(), b.topRight()) if down else QRectF(a.topRight(), b.bottomLeft())
        for a, b in pairwise(parts)
    )
    dividers = [Divider(gap, down, names, i, sizes, list(least)) for i, gap in enumerate(gaps)]
    return dict(zip(names, parts, strict=True)), dividers


def _take_foot(rect: QRectF, height: float) -> QRectF:
    """Cuts a band, and the gap above it, from the bottom of `rect`."""
    foot = QRectF(rect.left(), rect.bottom() - height, rect.width(), height)
    rect.setBottom(foot.top() - GAP)
    return foot


def _caption_height(page: Page, room: Room) -> int:
    return math.ceil((STACKED_CAPTION_HEIGHT if page.is_pair else CAPTION_HEIGHT) * room.text_scale)


def _columns(page: Page, room: Room) -> Iterator[tuple[str, float, float]]:
    """Each one's name, share and least width. When the panels hide, the stage gets their room."""
    beside = _NARROW_BESIDE_SHARE if room.beside and room.is_narrow else room.beside
    panels = (_PANELS_SHARE_OF_THREE if beside else _PANELS_SHARE) if _panels(page, room) else 0
    stages = (LEAST_STAGE.width() + GAP) * (1 + page.is_pair) - GAP
    if beside and not room.for_panels:
        yield "beside", beside, room.least_beside
    yield "stages", 1 - beside - panels, max(stages, room.least_below)
    if beside and room.for_panels:
        yield "beside", beside, room.least_beside
    if panels:
        yield "panels", panels, LEAST_PANEL.width()


def _panels(page: Page, room: Room) -> Names:
    """A pair needs the whole width, and code has no bearing on a chart or a live game."""
    has_code = all(each.stage.shows_code and each.stage.follows_steps for each in page.prepared)
    displaced = room.beside and (room.is_narrow or room.for_panels)
    if room.stages_only or displaced or page.is_pair or not has_code:
        return ()
    view, notes = page.view, page.prepared[0].notes if page.prepared else NO_NOTES
    wanted = view.code and not notes.hides_code, view.stack, view.call_tree, notes.has_output
    return tuple(compress(PANELS, wanted))


def _panel_shares(page: Page, names: Names, column: QRectF, text_scale: float) -> list[float]:
    """The code takes the height that it needs, and the others share the rest."""
    shares = {name: _OUTPUT_SHARE if name == "output" else 1.0 for name in names}
    if page.prepared and "code" in names and (others := sum(shares.values()) - 1):
        size = column.size() / panel_scale(column.width(), text_scale)
        most = 0.9 - 0.22 * others
        room = size.height() * min(most - 0.04, _GROWN_CODE_SHARE)
        scene = page.prepared[0]
        if "stack" in names:  # The code does not grow at its cost.
            room = min(room, size.height() * 0.96 - others * stack_height(scene.recording))
        needed = code_height(scene.recording.listing, scene.notes, size.width(), room)
        part = min(max(needed / max(size.height(), 1) + 0.02, 0.3), most)
        shares["code"] = others * part / (1 - part)
    return list(shares.values())
