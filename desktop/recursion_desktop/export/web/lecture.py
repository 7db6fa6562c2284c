"""The file: a player, the steps in compressed batches, an outline and the fonts."""

import gzip
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from itertools import islice
from pathlib import Path
from string import Template
from typing import Any

from msgspec import Struct, json

from recursion_core.progress import Progress
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.describing import caption_of, counters_of, description_of
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import Press, presses
from recursion_desktop.export.web.fonts import font_faces
from recursion_desktop.export.web.pictures import PageDrawings, Pieces
from recursion_desktop.pages.page import Page
from recursion_resources import ROOT

_BATCH = 40  # Steps. The player unpacks one batch at a time.
_COLOURS = ("window", "card", "border", "line", "text", "finished", "active", "done", "conflict")


class Asked(Struct):
    step: int  # From 0, through the whole lesson.
    prompt: str
    choices: list[str]  # With none, the answer is typed.
    right: int | None  # Among the choices.
    answer: str  # Empty if the lecturer gave none. Then it is not scored.
    lettered: bool


class Outline(Struct):
    """What the player must know before it unpacks anything."""

    batch: int = _BATCH
    steps: int = 0
    slides: list[int] = []  # The first step of each.
    sections: list[tuple[int, str]] = []  # The first step, and the heading.
    questions: list[Asked] = []

    def add(self, press: Press) -> None:
        if press.is_first:
            self.slides.append(self.steps)
            if press.staged.opens_section:
                self.sections.append((self.steps, press.staged.heading))
        if asked := press.page.stop.asked:
            labels = [choice.label for choice in asked.choices]
            right = asked.choices.index(asked.answer) if asked.answer in asked.choices else None
            lettered = press.page.content is not None
            self.questions.append(
                Asked(self.steps, asked.prompt, labels, right, asked.answer.label, lettered)
            )
        self.steps += 1


class WebLecture(Export[Press]):
    title, ending, unit, most = "Web page", ".html", "step", 3000
    purpose = "For the course site: students step through it and answer the questions"

    def parts(self, progress: Progress) -> Iterator[Press]:
        return presses(self.lesson, progress)

    def write(self, path: Path, parts: Iterator[Press]) -> None:
        top, bottom = _player(self.lesson.title)
        outline, characters = Outline(), set(top + bottom)
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.write(top)
            while batch := _next_batch(parts, outline):
                characters.update(batch.decode())
                file.write(_packed("batch", batch))
            file.write(_packed("outline", json.encode(outline)))
            file.write(f"<style>\n{font_faces(characters)}\n</style>\n{bottom}")


def _player(title: str) -> tuple[str, str]:
    """The page, before and after the place for the lesson."""
    page, style, script = (
        (ROOT / "player" / f"player.{ending}").read_text(encoding="utf-8")
        for ending in ("html", "css", "js")
    )
    colours = " ".join(f"--{role}: {getattr(THEMES['light'], role).name()};" for role in _COLOURS)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    top, bottom = (
        Template(half).substitute(
            title=escape(title), colours=colours, style=style, script=script, digest=digest
        )
        for half in page.split("$lesson\n")
    )
    return top, bottom


def _next_batch(parts: Iterator[Press], outline: Outline) -> bytes:
    pieces, steps = Pieces(), []
    for press in islice(parts, _BATCH):
        outline.add(press)
        steps.append(_step(press.page, pieces))
    return json.encode({"steps": steps, "pieces": pieces.texts()}) if steps else b""


def _step(page: Page, pieces: Pieces) -> dict[str, Any]:
    drawings = PageDrawings(page, pieces)
    return {
        "heading": page.heading,
        "caption": caption_of(page),
        "counters": counters_of(page),
        "description": description_of(page),
        "wide": drawings.wide,
        "stages": drawings.stages,
        "panels": drawings.panels,
    }


def _packed(name: str, data: bytes) -> str:
    """As base64, a user's text can never be taken for markup."""
    packed = b64encode(gzip.compress(data, 6, mtime=0)).decode()
    return f'<script type="application/gzip" class="{name}">{packed}</script>\n'
