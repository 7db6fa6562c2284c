"""The app's icon, as Windows wants it."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from recursion_resources import ROOT


def write_icon(path: Path) -> None:
    size = 256
    drawn = QImage(size, size, QImage.Format.Format_RGBA8888)
    drawn.fill(0)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(ROOT / "icon.svg")).render(painter)
    Image.frombytes("RGBA", (size, size), bytes(drawn.constBits())).save(path)
