"""A formula as a line of plain text, such as `T(n) = 2T(n/2) + Θ(n^2)`."""

from html import unescape
from typing import Any

_BETWEEN = {"mfrac": "/", "msup": "^", "msub": "_", "munder": "_", "mover": "^"}
_SPACED = set("=<>≤≥≠≈+→⇒∈×·⋅")


def spoken(latex: str) -> str:
    """One that cannot be read is left as it was typed."""
    from latex2mathml.converter import convert_to_element  # It would slow the launch.

    try:
        return " ".join(_said(convert_to_element(latex)).split())
    except Exception:  # Its errors have no common base, and not all of them are its own.
        return latex


def _said(element: Any) -> str:
    text, parts = unescape(element.text or ""), [_said(child) for child in element]
    gap = " " if parts and parts[0].startswith(" ") else ""  # As before the log of n log_2 n.
    match element.tag:
        case "mfrac" if element.get("linethickness") == "0":
            return " choose ".join(parts)
        case tag if tag in _BETWEEN:
            return gap + _BETWEEN[tag].join(map(_grouped, parts)) + ("" if tag == "mfrac" else " ")
        case "msubsup" | "munderover":
            return gap + "{}_{}^{} ".format(*map(_grouped, parts))
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mroot":
            return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])})"
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
        case "mspace":
            return " "
        case "mi" if text == "&":  # It only lines rows up.
            return ""
    is_apart = text in _SPACED or (len(text) > 1 and text.isalpha())
    return (f" {text} " if is_apart else text) + "".join(parts)


def _grouped(part: str) -> str:
    part = part.strip()
    return part if len(part) == 1 or part.isalnum() else f"({part})"
