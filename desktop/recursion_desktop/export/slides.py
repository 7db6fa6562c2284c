"""PDF slides: a page for each press of the clicker."""

from collections.abc import Iterator
from pathlib import Path

from recursion_core.progress import Progress
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import pages
from recursion_desktop.export.painting import SLIDE, paint_slide
from recursion_desktop.export.pdf import writing_pdf
from recursion_desktop.pages.page import Page


class Slides(Export[Page]):
    title, ending, unit, most = "PDF slides", ".pdf", "page", 3000
    purpose = "To present or read anywhere: a page for each press of the clicker"

    def parts(self, progress: Progress) -> Iterator[Page]:
        return pages(self.lesson, progress)

    def write(self, path: Path, parts: Iterator[Page]) -> None:
        with writing_pdf(path, self.lesson.title, SLIDE, THEMES["light"]) as pdf:
            for page in parts:
                paint_slide(pdf.new_page(), page)
