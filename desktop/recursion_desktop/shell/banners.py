"""The lesson's messages, floating over the foot of the stage so that no control has to move."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from recursion_desktop.widgets.look import look


class FloatingBanners(QFrame):
    def __init__(
        self, banners: Iterable[QWidget], over: QWidget, stage: Callable[[], QWidget]
    ) -> None:
        super().__init__(over)
        self.setObjectName("busy")
        self._over, self._stage = over, stage
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 8)
        for banner in banners:
            self._column.addWidget(banner)
        self.installEventFilter(self)
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.place()
        return False

    def place(self) -> None:
        """With nothing to say it has no size. Hidden, it would not hear of a new banner."""
        if self._column.isEmpty():
            self.resize(0, 0)
            return
        over, stage, margin = self._over, self._stage(), look().px(22)
        width = min(over.width() - 2 * margin, look().px(1000))
        height = self._column.totalHeightForWidth(width)
        foot = (
            stage.mapTo(over, QPoint(0, stage.height())).y() if stage.isVisible() else over.height()
        )
        self.setGeometry((over.width() - width) // 2, foot - height - margin // 2, width, height)
        self.raise_()
