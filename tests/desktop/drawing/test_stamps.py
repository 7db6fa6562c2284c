from functools import partial

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from recursion_desktop.drawing import stamps
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.stamps import Backdrop, stamp
from recursion_desktop.drawing.theme import THEMES

AREA, RECT = QRectF(0, 0, 100, 100), QRectF(20, 30, 40, 20)


def square(canvas, rect):
    canvas.box(rect, canvas.theme.active, radius=0)


def picture(paint, theme, scale, ratio):
    image = QImage(400, 400, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(theme.card)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-8, 4)
        paint(Canvas(painter, theme, AREA))
    return image


@pytest.mark.parametrize(("scale", "ratio"), [(1, 1), (1.5, 1), (1, 2), (2, 1), (2, 1.5)])
def test_a_stamp_is_painted_once_and_looks_as_if_painted_in_place(scale, ratio):
    painted = []

    def counted(canvas, rect):
        painted.append(canvas.theme)
        square(canvas, rect)

    stamped = partial(stamp, rect=RECT, key=counted, paint=counted)
    for theme in THEMES.values():
        direct = picture(partial(square, rect=RECT), theme, scale, ratio)
        assert [picture(stamped, theme, scale, ratio) for _ in range(2)] == [direct, direct]
    assert painted == list(THEMES.values())


def test_when_the_stamps_outgrow_their_room_the_one_unused_longest_goes(monkeypatch):
    monkeypatch.setattr(stamps, "_kept", stamps._Kept())
    monkeypatch.setattr(stamps, "_MOST_BYTES", 3 * 44 * 24 * 4)  # Three, with their margins.
    painted = []

    def stamp_all(canvas):
        for key in "abcadacb":
            stamp(canvas, RECT, key, lambda canvas, rect, key=key: painted.append(key))

    picture(stamp_all, THEMES["light"], 1, 1)
    assert "".join(painted) == "abcdb"


@pytest.mark.parametrize("corner", [4, 5])
@pytest.mark.parametrize("place", [20, 20.25, 20.5, 21.5])
def test_a_stamp_lands_on_the_same_pixels_in_a_backdrop(corner, place):
    stamped = partial(stamp, rect=QRectF(place, place, 40, 20), key=square, paint=square)
    behind = partial(Backdrop().paint, rect=QRectF(corner, corner, 80, 80), key=0, paint=stamped)
    assert picture(behind, THEMES["light"], 1, 1) == picture(stamped, THEMES["light"], 1, 1)
