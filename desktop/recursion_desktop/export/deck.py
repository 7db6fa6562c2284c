"""A PowerPoint deck: a picture for each press, with a title, alt text and speaker notes."""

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
            deck.add(page.heading, _png(page), alt_text, notes)
        deck.save(path)


def _png(page: Page) -> BytesIO:
    file = BytesIO()
    to_pillow(page_image(page, THEMES["light"], _SHARPNESS)).save(file, "PNG")
    return file
