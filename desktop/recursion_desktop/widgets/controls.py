"""Buttons and menus. A click never takes the keys away from the player."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QMenu,
    QPushButton,
    QWidget,
)

from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.widgets.look import look

V = TypeVar("V", bound=Hashable)

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # A Mac's delete key sends the second.

_LONGEST_TIP_LINE = 90  # Only rich text wraps.


def claims_delete(event: QEvent) -> bool:
    """Backspace is one of the window's keys, so a widget that deletes with it must ask for it."""
    is_asked = event.type() is QEvent.Type.ShortcutOverride
    if is_asked and isinstance(event, QKeyEvent) and event.key() in DELETE:
        event.accept()
        return True
    return False


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """For a tooltip, where anything like a tag would be taken as one."""
    if len(text) <= _LONGEST_TIP_LINE and not {"<", "&"} & set(text):
        return text  # A screen reader would spell the markup out.
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>"


class Label(QLabel):
    def __init__(self, text: str = "", secondary: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("secondary", secondary)


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        act: Callable[[], object] | None = None,
        *,
        tip: str = "",
        primary: bool = False,
    ) -> None:
        super().__init__(literal(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(tip))
        self.setProperty("primary", primary)
        if act:
            self.clicked.connect(lambda: act())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:  # Space plays and pauses.
            self.click()
        else:
            super().keyPressEvent(event)


class Toggle(Button):
    """A button that stays down, and shows a tick when it does."""

    def __init__(self, text: str, act: Callable[[bool], object], *, tip: str = "") -> None:
        super().__init__(text, lambda: act(self.isChecked()), tip=tip)
        self.setCheckable(True)
        self.setAccessibleName(text)
        self.toggled.connect(lambda on: self.setText(literal(f"✓ {text}" if on else text)))


class Menu(QMenu):
    def add(
        self,
        text: str,
        act: Callable[[], object],
        *,
        checked: bool | None = None,
        enabled: bool = True,
    ) -> QAction:
        action = self.addAction(literal(text))
        action.triggered.connect(lambda: act())
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.setEnabled(enabled)
        return action

    def submenu(self, text: str) -> "Menu":
        menu = Menu(literal(text), self)
        self.addMenu(menu)
        return menu

    def empty(self) -> None:
        self.clear()
        for submenu in self.findChildren(Menu):
            submenu.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The clicker steps even while a menu is open."""
        if event.key() not in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            super().keyPressEvent(event)
            return
        owner: QWidget | None = self
        while isinstance(owner, QMenu):
            owner.close()
            owner = owner.parentWidget()
        if owner:
            QApplication.postEvent(owner, QKeyEvent(event.type(), event.key(), event.modifiers()))


class MenuButton(Button):
    """Its menu is filled each time it opens, so it is never out of date."""

    def __init__(self, text: str, fill: Callable[[Menu], object], *, tip: str = "") -> None:
        super().__init__(text, tip=tip)
        self.setProperty("opens", True)
        self._fill = fill
        self._menu = Menu(self)
        self._menu.aboutToShow.connect(self._refill)
        self._menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        # Not `setMenu`, with which Qt takes the padding for an arrow of its own.
        self.clicked.connect(self._open)

    def menu(self) -> Menu:
        return self._menu

    def _open(self) -> None:
        self._menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _refill(self) -> None:
        self._menu.empty()
        self._fill(self._menu)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, px = look().theme, look().px
        with QPainter(self) as painter:
            tip = QPointF(self.width() - px(14), self.height() / 2 + px(4))
            colour = theme.text if self.isEnabled() else theme.line
            Canvas(painter, theme, QRectF()).arrowhead(tip, tip - QPointF(0, 1), colour, px(7))


class Picker(MenuButton, Generic[V]):
    """One of a few values. `pattern` is its text, such as "View: {}"."""

    def __init__(self, pattern: str, choices: Mapping[V, str], act: Callable[[V], object]) -> None:
        super().__init__("", self._list_choices)
        self.choices, self._pattern, self._act = choices, pattern, act
        self.set_value(next(iter(choices)))

    def set_value(self, value: V) -> None:
        """Show a value without acting on it."""
        self.value = value
        self.setText(literal(self._pattern.format(self.choices.get(value, value))))

    def _list_choices(self, menu: Menu) -> None:
        for value, text in self.choices.items():
            menu.add(text, partial(self._pick, value), checked=value == self.value)

    def _pick(self, value: V) -> None:
        self.set_value(value)
        self._act(value)
