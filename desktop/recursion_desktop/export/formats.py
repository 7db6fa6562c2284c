"""Every format, in the order in which the dialog lists them. The command has the same."""

from pathlib import Path
from typing import Any

from recursion_core.errors import InputError
from recursion_desktop.export.animation import Animation
from recursion_desktop.export.deck import Deck
from recursion_desktop.export.document import Export
from recursion_desktop.export.handout import Handout
from recursion_desktop.export.picture import PdfPicture, PngPicture, SvgPicture
from recursion_desktop.export.slides import Slides
from recursion_desktop.export.transcript import Transcript
from recursion_desktop.export.web.lecture import WebLecture
from recursion_desktop.export.worksheet import AnswerKey, Worksheet

Format = type[Export[Any]]

FORMATS: tuple[Format, ...] = (
    WebLecture,
    Slides,
    Deck,
    Handout,
    Worksheet,
    AnswerKey,
    Transcript,
    Animation,
    PngPicture,
    SvgPicture,
    PdfPicture,
)


def format_of(path: Path, flag: str = "") -> Format:
    """The ending picks the format, and `flag` picks among those that share an ending."""
    by_ending = {kind.ending: kind for kind in FORMATS if kind.flag == flag}
    if kind := by_ending.get(path.suffix.lower()):
        return kind
    endings = ", ".join(by_ending)
    if flag:
        raise InputError(f"With {flag}, {path} must end in {endings}.")
    raise InputError(f"{path} must end in one of {endings}, to pick the format.")
