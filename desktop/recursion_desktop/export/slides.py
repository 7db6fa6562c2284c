"""PDF slides: a page for each press of the clicker."""

from collections.abc import Iterator
from pathlib import Path

from recursion_core.progress import Progress
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import Page, pages
from recursion_desktop.export.painting import SLIDE, paint_page, paint_section
from recursion_desktop.export.pdf import writing_pdf


class Slides(Export[Page | str]):
    """A part that is a string is a heading, on a page of its own."""

    title, ending, unit, most = "PDF slides", ".pdf", "page", 3000

    def parts(self, progress: Progress) -> Iterator[Page | str]:
        for page in pages(self.lesson, progress):
            if page.is_first and page.source.opens_section and len(self.lesson.slides) > 1:
                yield page.source.heading
            yield page

    def write(self, path: Path, parts: Iterator[Page | str]) -> None:
        with writing_pdf(path, self.lesson.title, SLIDE, THEMES["light"]) as pdf:
            for part in parts:
                if isinstance(part, Page):
                    paint_page(pdf.new_page(), part)
                else:
                    paint_section(pdf.new_page(), self.lesson.title, part)
