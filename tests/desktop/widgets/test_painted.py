import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QRegion

from recursion_desktop.widgets import look
from recursion_desktop.widgets.painted import Painted


class Blank(Painted):
    def draw(self, canvas, rect):
        pass


def rendered(widget, ratio, over):
    image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(over)
    widget.render(image, QPoint(), QRegion(), widget.RenderFlag.DrawChildren)
    return image


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 1.75, 2])
@pytest.mark.parametrize("size", [(200, 100), (201, 103), (202, 45), (12, 12)])
@pytest.mark.parametrize("scale", [1, 2])
def test_a_card_leaves_nothing_of_the_frame_before(size, ratio, scale, monkeypatch):
    monkeypatch.setattr(look, "_current", look.Look(scale=scale))
    widget = Blank("Blank")
    widget.resize(*size)
    image = rendered(widget, ratio, Qt.GlobalColor.red)
    assert image == rendered(widget, ratio, Qt.GlobalColor.green)
    assert image.pixelColor(0, 0) == widget.theme.window
    assert image.pixelColor(image.rect().center()) == widget.theme.card
