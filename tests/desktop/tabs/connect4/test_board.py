import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, qGray

from recursion_core.games.connect4.position import position_after
from recursion_desktop.drawing.canvas import Canvas, centred
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.stages.connect4.board import Board, paint_board

AREA = QRectF(0, 0, 480, 480)
BOARD = Board.fitted(AREA, headroom=1)


def picture(moves, theme="light", last=None, t=1):
    image = QImage(AREA.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(THEMES[theme].card)
    with QPainter(image) as painter:
        paint_board(Canvas(painter, THEMES[theme], AREA), BOARD, position_after(moves), last, t)
    return image


@pytest.mark.parametrize("theme", THEMES)
def test_red_yellow_and_empty_differ_in_black_and_white(theme):
    image = picture([1, 2], theme)

    def dark_pixels(column):
        hole = image.copy(centred(BOARD.centre(column, 1), 32, 32).toRect())
        return {
            (x, y) for x in range(32) for y in range(32) if hole.pixelColor(x, y).lightness() < 140
        }

    red, yellow, empty = map(dark_pixels, (1, 2, 3))
    assert min(len(red ^ yellow), len(red ^ empty), len(yellow ^ empty)) > 150


def test_a_falling_disc_passes_behind_the_frame():
    empty, seen_in = picture([]), set()
    for t in range(100):
        falling = picture([4], last=4, t=t / 100)
        for row in range(1, 7):
            hole, bar = (BOARD.centre(4, row + up).toPoint() for up in (0.2, 0.5))
            assert falling.pixel(bar) == empty.pixel(bar)
            if falling.pixel(hole) != empty.pixel(hole):
                seen_in.add(row)
    assert seen_in == {1, 2, 3, 4, 5, 6}


def test_a_red_disc_stands_out_from_the_frame_in_grey():
    image, centre = picture([4, 1]), BOARD.centre(4, 1)
    rim, frame = (
        qGray(image.pixel(round(centre.x() + reach), round(centre.y())))
        for reach in (BOARD.radius - 0.5, BOARD.cell / 2)
    )
    assert rim - frame > 80
