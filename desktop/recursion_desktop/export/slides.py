"""PDF slides: a page for each press of the clicker."""

from collections.abc import Iterator
from pathlib import Path

from recursion_core.progress import Progress
from recursion_core.words import shortened
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import Press, presses
from recursion_desktop.export.painting import SLIDE, paint_slide
from recursion_desktop.export.pdf import writing_pdf

_LONGEST = 80  # Of a question in a bookmark.


class Slides(Export[Press]):
    title, ending, unit, most = "PDF slides", ".pdf", "page", 3000
    purpose = "To present or read anywhere: a page for each press of the clicker"

    def parts(self, progress: Progress) -> Iterator[Press]:
        return presses(self.lesson, progress)

    def write(self, path: Path, parts: Iterator[Press]) -> None:
        with writing_pdf(path, self.lesson.title, SLIDE, THEMES["light"]) as pdf:
            for page, staged, is_first in parts:
                paint_slide(pdf.new_page(), page)
                if is_first and staged.opens_section:
                    pdf.bookmark(staged.heading)
                if asked := page.stop.asked:
                    pdf.bookmark(f"Question: {shortened(asked.prompt, _LONGEST)}", is_inner=True)
                elif is_first and not staged.opens_section:
                    pdf.bookmark(f"Slide {staged.position}", is_inner=True)
