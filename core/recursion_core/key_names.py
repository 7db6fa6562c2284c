"""Keys by the names that this computer's keyboard gives them."""

import re
import sys

_MAC_MODIFIERS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # In Apple's order.
_MAC_KEYS = {
    "Enter": "Return",
    "Backspace": "Delete",
    "Del": "Delete",
    "PgDn": "Fn+↓",
    "PgUp": "Fn+↑",
    "Home": "Fn+←",
    "End": "Fn+→",
}
_MODIFIERS = re.compile(r"\b(?:(?:Ctrl|Shift|Alt)\+)+")
_KEY = re.compile(rf"\b(?:{'|'.join(_MAC_KEYS)})\b")


def native(text: str) -> str:
    """`text` names keys as on a PC, such as "Ctrl+Shift+Z". It must not be a user's text."""
    if sys.platform != "darwin":
        return text
    return _KEY.sub(lambda key: _MAC_KEYS[key[0]], _MODIFIERS.sub(_symbols, text))


def _symbols(held: re.Match[str]) -> str:
    return "".join(symbol for name, symbol in _MAC_MODIFIERS.items() if name in held[0])
