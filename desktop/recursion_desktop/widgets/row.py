"""A row of controls that wraps when the window is narrow or the text is large."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from recursion_desktop.widgets.look import look

_WIDEST_FIELD = 460
_HIDDEN_ON_PURPOSE = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


class ControlRow(QWidget):
    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._widgets: list[QWidget] = []
        self.add(*widgets)

    def add(self, *widgets: QWidget, before: QWidget | None = None) -> None:
        for widget in widgets:
            widget.setParent(self)
            if self.isVisible() and not widget.testAttribute(_HIDDEN_ON_PURPOSE):
                widget.show()  # Otherwise it appears with the row, and is styled only then.
            place = self._widgets.index(before) if before else len(self._widgets)
            self._widgets.insert(place, widget)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        gap = look().px(7)
        hints = {widget: widget.sizeHint() for widget in self._widgets if not widget.isHidden()}
        height = max((hint.height() for hint in hints.values()), default=0)
        lines: list[list[QWidget]] = [[]]
        spare = [self.width() + gap]
        for widget, hint in hints.items():
            if lines[-1] and hint.width() + gap > spare[-1]:
                lines.append([])
                spare.append(self.width() + gap)
            lines[-1].append(widget)
            spare[-1] -= hint.width() + gap

        for number, line in enumerate(lines):
            growing = [
                w for w in line if w.sizePolicy().horizontalPolicy() is QSizePolicy.Policy.Expanding
            ]
            x = 0
            for widget in line:
                width = hints[widget].width()
                if widget in growing:
                    width = min(width + spare[number] // len(growing), look().px(_WIDEST_FIELD))
                widget.setGeometry(x, number * (height + gap), width, height)
                x += width + gap
        self.setFixedHeight(len(lines) * (height + gap) - gap)
