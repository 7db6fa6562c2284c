"""A looping GIF, with its glides."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from recursion_core.progress import Progress
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.document import Export
from recursion_desktop.export.pages import staged_slides
from recursion_desktop.export.painting import page_image, to_pillow
from recursion_desktop.pages.page import Page

_SCALE = 0.75
_GLIDE = (0.12, 0.5, 0.88)
_GLIDE_MS, _STEP_MS, _PAUSE_MS = 70, 1200, 3000


class Still(NamedTuple):
    page: Page
    t: float
    milliseconds: int


class Animation(Export[Still]):
    title, ending, unit, most = "Looping GIF", ".gif", "frame", 6000
    purpose = "To drop into other slides or a forum post"

    def parts(self, progress: Progress) -> Iterator[Still]:
        for staged in staged_slides(self.lesson, progress):
            for place, page in enumerate(staged.pages(progress)):
                still = not place or page.stop.asked or page.content or page.takeaway
                if not still:
                    yield from (Still(page, t, _GLIDE_MS) for t in _GLIDE)
                last = staged.route and page.stop.step == staged.route.steps[-1]
                yield Still(page, 1, _PAUSE_MS if still or last or page.stop.answered else _STEP_MS)

    def write(self, path: Path, parts: Iterator[Still]) -> None:
        # Frame by frame, since `Image.save` would hold them all in memory.
        from PIL import GifImagePlugin, Image, ImageChops

        before = None
        with path.open("wb") as file:
            for page, t, milliseconds in parts:
                image = to_pillow(page_image(page, THEMES["light"], _SCALE, t))
                # Only what changed is stored, with a palette of its own.
                box = (
                    ImageChops.difference(image, before).getbbox()
                    if before
                    else (0, 0, *image.size)
                )
                box = box or (0, 0, 1, 1)
                patch = image.crop(box).quantize(256, Image.Quantize.MAXCOVERAGE)
                if before is None:
                    file.writelines(GifImagePlugin.getheader(patch, info={"loop": 0})[0])
                options = {"duration": milliseconds, "include_color_table": True, "disposal": 1}
                file.writelines(GifImagePlugin.getdata(patch, box[:2], **options))
                before = image
            file.write(b";")
