"""A PowerPoint deck: a picture for each press, with a title, alt text and speaker notes."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from recursion_core.progress import Progress
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.describing import caption_of, description_of
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import Press, presses
from recursion_desktop.export.painting import page_image, to_pillow
from recursion_desktop.pages.page import Page

_SHARPNESS = 2
_LARGEST_PNG = 1_000_000  # Bytes. A larger one holds a photograph.


class Deck(Export[Press]):
    title, ending, unit, most = "PowerPoint", ".pptx", "slide", 3000
    purpose = "To mix with your own slides: a picture for each press"
    takes = ("notes",)

    def parts(self, progress: Progress) -> Iterator[Press]:
        return presses(self.lesson, progress)

    def write(self, path: Path, parts: Iterator[Press]) -> None:
        from recursion_desktop.export.pptx_file import PptxFile  # It would slow the launch.

        deck = PptxFile(self.lesson.title)
        for press in parts:
            page = press.page
            alt_text = f"{caption_of(page)}\n{description_of(page)}".strip()
            notes = press.staged.slide.notes.strip() if self.options.notes else ""
            deck.add(page.heading, _picture(page), alt_text, notes)
        deck.save(path)


def _picture(page: Page) -> BytesIO:
    image, png, jpeg = (
        to_pillow(page_image(page, THEMES["light"], _SHARPNESS)),
        BytesIO(),
        BytesIO(),
    )
    image.save(png, "PNG", compress_type=zlib.Z_RLE)  # On flat colours, as small and much quicker.
    if png.tell() <= _LARGEST_PNG:
        return png
    image.save(jpeg, "JPEG", quality=90, subsampling=0)
    return jpeg
