"""The captions as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from recursion_core.progress import Progress
from recursion_core.words import one_line
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import StagedSlide, staged_slides
from recursion_desktop.pages.page import Page

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def _literal(text: str) -> str:
    """On one line, and with nothing that Markdown would act on."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


class Transcript(Export[tuple[StagedSlide, Page]]):
    title, ending, unit, most = "Markdown transcript", ".md", "caption", 100_000
    purpose = "Every caption as text, to read or to search"
    takes = ("notes",)

    def parts(self, progress: Progress) -> Iterator[tuple[StagedSlide, Page]]:
        for staged in staged_slides(self.lesson, progress):
            yield from ((staged, page) for page in staged.pages(progress))

    def write(self, path: Path, parts: Iterator[tuple[StagedSlide, Page]]) -> None:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.write(f"# {_literal(self.lesson.title)}\n")
            for source, its_pages in groupby(parts, lambda part: part[0]):
                if source.opens_section and source.heading != self.lesson.title:
                    file.write(f"\n## {_literal(source.heading)}\n")
                notes = source.slide.notes if self.options.notes else ""
                for paragraph in filter(str.strip, notes.splitlines()):
                    file.write(f"\n> {_literal(paragraph)}\n")
                file.write("\n")
                pages = (page for _, page in its_pages)
                if source.route:
                    file.writelines(f"{n}. {_entry(page)}\n" for n, page in enumerate(pages, 1))
                else:
                    file.write("\n\n".join(_paragraphs(source.last_page)) + "\n")


def _paragraphs(page: Page) -> Iterator[str]:
    """As plain text, since a slide's own Markdown may hold HTML that it never acted on."""
    assert page.content
    return map(_literal, filter(str.strip, page.content.description.splitlines()))


def _entry(page: Page) -> str:
    if page.takeaway:
        return f"**Takeaway:** {_literal(page.takeaway.plain())}"
    if verdict := page.verdict:
        return f"**{_literal(verdict.headline)}**"
    sides = [(each.recording.title, _literal(caption.text)) for each, _, caption in page.sides()]
    if len(sides) > 1:
        return " ".join(f"**{_literal(title)}:** {text}" for title, text in sides)
    label = "**Question:** " if page.stop.asked else "**Answer:** " if page.stop.answered else ""
    return label + sides[0][1]
