"""The Tab key goes through a window as it is read, whenever its controls were made."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def focus_next(window: QWidget, forwards: bool) -> bool:
    """False if the focus is not on one of the window's stops."""
    stops, here = list(_stops(window)), window.focusWidget()
    if here not in stops:
        return False
    following = stops[(stops.index(here) + (1 if forwards else -1)) % len(stops)]
    reasons = Qt.FocusReason
    following.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
    return True


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if Qt.FocusPolicy.TabFocus.value & widget.focusPolicy().value and not widget.focusProxy():
        yield widget
    children = [
        child
        for child in widget.children()
        if isinstance(child, QWidget)
        and child.isVisible()
        and child.isEnabled()
        and not child.isWindow()
    ]
    for child in sorted(children, key=cmp_to_key(_reading_order)):
        yield from _stops(child)


def _reading_order(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    side_by_side = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if side_by_side else a.top() - b.top()
