"""Our fonts as CSS, cut down to the characters that a file uses."""

from base64 import b64encode
from io import BytesIO
from string import printable

from recursion_desktop.drawing.theme import MONO, SANS
from recursion_resources import ROOT

_FACES = {
    "Inter-Regular.otf": (SANS, 400),
    "Inter-SemiBold.otf": (SANS, 600),
    "JetBrainsMono-Regular.ttf": (MONO, 400),
    "JetBrainsMono-Bold.ttf": (MONO, 700),
}


def font_faces(characters: set[str]) -> str:
    text = printable + "".join(characters)
    return "\n".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
        f"src: url(data:font/woff;base64,{b64encode(_subset(file, text)).decode()}); }}"
        for file, (family, weight) in _FACES.items()
    )


def _subset(name: str, text: str) -> bytes:
    from fontTools import subset  # It would slow the launch.

    options = subset.Options(flavor="woff", hinting=False)
    options.name_IDs = ["*"]  # The copyright and the licence are among the names.
    options.layout_features.remove("calt")  # As in `drawing.text.font`.
    subsetter, file = subset.Subsetter(options), BytesIO()
    subsetter.populate(text=text)
    with subset.load_font(ROOT / "fonts" / name, options) as font:
        subsetter.subset(font)
        subset.save_font(font, file, options)
    return file.getvalue()
