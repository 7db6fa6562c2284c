"""Slides from other files: a PDF deck, Markdown split at `---`, an image or another lesson."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from recursion_core.errors import InputError
from recursion_core.lessons.files import check_room, read_lesson
from recursion_core.lessons.lesson import MAX_SLIDES, MAX_TEXT, Picture, Slide
from recursion_core.lessons.markdown import image_names, parser
from recursion_core.lessons.pictures import IMAGE_ENDINGS, pdf_pages, read_bytes, stored_image
from recursion_core.progress import Progress
from recursion_core.text_files import LineError, decode_file

_TEXT_ENDINGS = (".md", ".markdown", ".qmd", ".rmd", ".txt")
ENDINGS = (".pdf", *_TEXT_ENDINGS, *IMAGE_ENDINGS, ".json")

_MARKDOWN_MEGABYTES = 1
_FRONT_MATTER = re.compile(r"\s*+--- *+\n[\w-]++:.*+\n(?:(?:[\w-]++:|[ \t#]).*+\n|\n)*+--- *+\n")
_COMMENT = re.compile(r" *+<!--")
_IS_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]+:|[/\\]{2}")  # A URL, or a file on another computer.


class Inserted(NamedTuple):
    slides: tuple[Slide, ...]
    note: str = ""  # Anything about the reading that the author should know.


def slides_from(path: Path, progress: Progress) -> Inserted:
    ending = path.suffix.lower()
    if ending == ".pdf":
        with closing(pdf_pages(path, progress)) as pages:
            found = Inserted(_gathered(Slide(picture=page) for page in pages))
    elif ending in IMAGE_ENDINGS:
        picture = Picture(stored_image(read_bytes(path), path.name), path.stem)
        found = Inserted((Slide(picture=picture),))
    elif ending in _TEXT_ENDINGS:
        decoded = decode_file(path, _MARKDOWN_MEGABYTES)
        # Pasted from a web page, these would hide the marks of headings and lists.
        text = decoded.text.replace("\N{NO-BREAK SPACE}", " ")
        slides = _gathered(_text_slides(text, path, progress))
        found = Inserted(slides, decoded.note(path.name))
    elif ending == ".json":
        warnings: list[str] = []
        slides = read_lesson(path, warnings.append).slides
        found = Inserted(slides, " ".join(warnings))
    else:
        raise InputError(
            f"{path.name} is not a PDF, Markdown, an image or a lesson: save a deck as PDF first."
        )
    if not found.slides:
        raise InputError(f"{path.name} has no slides in it.")
    return found


def _gathered(slides: Iterable[Slide]) -> tuple[Slide, ...]:
    """It stops as soon as no lesson could hold them."""
    kept: list[Slide] = []
    for slide in slides:
        kept.append(slide)
        check_room(kept)
    return tuple(kept)


# Markdown


class _Part(NamedTuple):
    line: int  # Its first, from 1.
    words: list[str]
    comments: list[str]


def _text_slides(text: str, path: Path, progress: Progress) -> Iterator[Slide]:
    for part in _parts(text, path.name):
        progress.check()
        heading, body = _split_heading("\n".join(part.words).strip("\n"))
        notes = "\n".join(part.comments).strip()
        if len(body) > MAX_TEXT:
            cause = f"this slide has over {MAX_TEXT:,} characters; put --- on a line between slides"
            raise LineError(part.line, cause, path.name)
        if heading or body:
            images = dict(_images(body, path.parent, progress))
            yield Slide(heading=heading, notes=notes, text=body, images=images)


def _parts(text: str, name: str) -> list[_Part]:
    """A comment on lines of its own is a note, as in Marp, and must not be projected."""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    verbatim: set[int] = set()
    rules: set[int] = set()
    for token in parser().parse(text):
        if token.type in ("fence", "code_block", "math_block"):
            verbatim.update(range(*token.map))
        elif token.type == "hr" and token.level == 0 and token.markup.startswith("-"):
            rules.add(token.map[0])
    parts, comment_line = [_Part(1, [], [])], 0
    for number, line in enumerate(text.split("\n")):
        if comment_line or (number not in verbatim and _COMMENT.match(line)):
            comment, end, rest = line.partition("-->")
            parts[-1].comments.append(comment.strip().removeprefix("<!--").strip())
            parts[-1].words.extend([rest] if rest.strip() else [])
            comment_line = 0 if end else comment_line or number + 1
        elif number in rules or (number not in verbatim and line.strip() == "---"):
            parts.append(_Part(number + 2, [], []))
        else:
            parts[-1].words.append(line if line.strip() or number in verbatim else "")
    if comment_line:
        raise LineError(comment_line, "this comment has no “-->” to end it", name)
    if len(parts) > MAX_SLIDES + 2:  # A rule at each end makes no slide.
        raise InputError(f"{name} has more slides than the limit of {MAX_SLIDES}.")
    return parts


def _split_heading(text: str) -> tuple[str, str]:
    tokens = parser().parse(text)
    if not tokens or tokens[0].type != "heading_open":
        return "", text
    return tokens[1].content, "\n".join(text.split("\n")[tokens[0].map[1] :]).strip("\n")


def _images(text: str, folder: Path, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Those on this computer that can be read. The editor names any that a slide lacks."""
    for name in image_names(text):
        progress.check()
        if not _IS_ELSEWHERE.match(name) and name.lower().endswith(IMAGE_ENDINGS):
            try:
                yield name, stored_image(read_bytes(folder / name), name)
            except InputError:
                continue
