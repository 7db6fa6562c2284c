"""Which panels stand beside the stage, and how they share the room."""

from PySide6.QtCore import QSizeF

from recursion_core.lessons.lesson import View
from recursion_desktop.pages.code import code_height
from recursion_desktop.stages.prepared import PreparedScene

PANELS = ("code", "stack", "call_tree")
PANELS_PERCENT = 35  # Of the width.


def panel_shares(view: View, prepared: tuple[PreparedScene, ...], room: QSizeF) -> dict[str, float]:
    """Each panel's part of the height: the code takes what it needs, and the others the rest."""
    stage = prepared[0].stage if len(prepared) == 1 else None  # A pair needs the whole width.
    if prepared and not (stage and stage.shows_code and stage.follows_steps):
        return {}
    shares = {name: 1.0 for name in PANELS if getattr(view, name)}
    if stage and view.code and (others := len(shares) - 1):
        needed = code_height(stage.recording.listing, room.width()) / max(room.height(), 1)
        part = min(max(needed + 0.02, 0.3), 0.9 - 0.22 * others)
        shares["code"] = others * part / (1 - part)
    return shares
