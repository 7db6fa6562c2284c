"""The lesson's messages, floating so that no control has to move.

They lie over the foot of the slide's notes if those are shown, and otherwise of the stage.
"""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from recursion_desktop.widgets.look import look


class FloatingBanners(QFrame):
    def __init__(
        self,
        banners: Iterable[QWidget],
        over: QWidget,
        stage: Callable[[], QWidget],
        notes: Callable[[], QWidget | None],
    ) -> None:
        super().__init__(over)
        self.setObjectName("busy")
        self._over, self._stage, self._notes = over, stage, notes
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
        room = self._room()
        width = min(room.width(), look().px(1000))
        height = self._column.totalHeightForWidth(width)
        self.setGeometry(room.center().x() - width // 2, room.bottom() - height, width, height)
        self.raise_()

    def _room(self) -> QRect:
        if (notes := self._notes()) and notes.isVisible():
            return notes.geometry().adjusted(8, 0, -8, 0)
        room, stage, margin = self._over.rect(), self._stage(), look().px(22)
        if stage.isVisible():
            room.setHeight(stage.mapTo(self._over, QPoint(0, stage.height())).y())
        return room.adjusted(margin, 0, -margin, -margin // 2)
