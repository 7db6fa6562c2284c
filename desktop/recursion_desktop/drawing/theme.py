"""Colours and fonts. A colour has one meaning, in every tab and every theme."""

from functools import cache

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QColor, QFontDatabase, qGray

from recursion_core.tracing import Tone
from recursion_resources import ROOT

SANS, MONO = "Inter", "JetBrains Mono"


class Theme(Struct, frozen=True):
    window: QColor
    card: QColor  # What stages and panels are painted on.
    border: QColor  # Decoration only: too faint to carry meaning.
    line: QColor  # Edges and outlines that must survive a projector.
    text: QColor
    finished: QColor  # Finished with, secondary.
    active: QColor  # On the stack.
    done: QColor  # Accepted.
    looking: QColor  # Being looked at. A fill, never the colour of text.
    conflict: QColor  # A conflict, a cycle or a cut.
    on_looking: QColor  # Text on `looking`. On the other strong colours, text is `card`.

    def colour(self, tone: Tone) -> QColor:
        colour: QColor = self.text if tone is Tone.PLAIN else getattr(self, tone.value)
        return colour

    def tint(self, colour: QColor, strength: float = 0.12) -> QColor:
        """A pale, opaque wash of a colour, to put behind text."""
        return blend(self.card, colour, strength)

    def cell(self, tone: Tone) -> tuple[QColor, QColor, QColor]:
        """The fill, outline and text colour of a box in a tone."""
        match tone:
            case Tone.PLAIN:
                return self.card, self.line, self.text
            case Tone.FINISHED:
                return self.window, self.border, self.finished
            case Tone.ACTIVE:
                return self.card, self.active, self.text
            case Tone.LOOKING:
                return self.looking, self.text, self.on_looking
        return self.colour(tone), self.colour(tone), self.card


def blend(start: QColor, end: QColor, t: float) -> QColor:
    return QColor(
        round(start.red() + (end.red() - start.red()) * t),
        round(start.green() + (end.green() - start.green()) * t),
        round(start.blue() + (end.blue() - start.blue()) * t),
    )


# fmt: off
_COLOURS = {
    #              light      dark       high contrast
    "window":     ("#F6F7F9", "#12151B", "#FFFFFF"),
    "card":       ("#FFFFFF", "#1C212A", "#FFFFFF"),
    "border":     ("#D5D9E0", "#39414F", "#555555"),
    "line":       ("#8A93A1", "#76808F", "#333333"),
    "text":       ("#171B22", "#EEF1F5", "#000000"),
    "finished":   ("#565E6C", "#A9B2C0", "#333333"),
    "active":     ("#0B5FC0", "#6FB1FF", "#0038A8"),
    "done":       ("#00705A", "#4CC9A6", "#004D3A"),
    "looking":    ("#F0B429", "#F0B429", "#FFD400"),
    "conflict":   ("#B93A0A", "#FF8F66", "#9C1C00"),
    "on_looking": ("#171B22", "#171B22", "#000000"),
}
# fmt: on

THEMES = {
    name: Theme(**{role: QColor(colours[column]) for role, colours in _COLOURS.items()})
    for column, name in enumerate(("light", "dark", "high contrast"))
}

# For paper: what a colour says, its second cue must say alone.
BLACK_AND_WHITE = Theme(
    **{
        role: QColor(*[qGray(colour.rgb())] * 3)
        for role, colour in asdict(THEMES["high contrast"]).items()
    }
)


@cache
def load_fonts() -> None:
    """The app brings its own fonts, so that a picture is the same on every machine."""
    # For one letter that no font has, Qt would log a line for every font that it tried.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    for path in sorted((ROOT / "fonts").glob("*.[ot]tf")):
        QFontDatabase.addApplicationFont(str(path))
