"""A 16:9 PowerPoint file whose slides are each one picture."""

from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATION
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import qn
from pptx.parts.slide import SlidePart
from pptx.util import Emu

from recursion_desktop.export.svg import fit_for_xml

_WIDTH, _HEIGHT, _CORNER = Emu(12_192_000), Emu(6_858_000), Emu(0)
_LONGEST_PROPERTY = 255


class PptxFile:
    """The slides join the deck only when it is saved.

    python-pptx walks the whole deck to name each new picture or page of notes, so adding them to
    a growing deck would take quadratic time.
    """

    def __init__(self, title: str) -> None:
        self._deck = Presentation()
        self._slides: list[SlidePart] = []
        self._layout = self._deck.slide_layouts.get_by_name("Title Only")
        self._widen()
        about = self._deck.core_properties
        about.title = fit_for_xml(title)[:_LONGEST_PROPERTY]
        about.comments = about.last_modified_by = ""
        about.created = about.modified = datetime.now(UTC)

    def _widen(self) -> None:
        """The template is 4:3, and the lecturer will add slides of their own."""
        deck = self._deck
        stretch = _WIDTH / deck.slide_width
        deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
        del deck.element.sldSz.attrib["type"]
        for template in (deck.slide_master, *deck.slide_layouts):
            for box in template.element.xpath(".//p:sp//a:xfrm"):
                box.x, box.cx = round(box.x * stretch), round(box.cx * stretch)

    def add(self, title: str, image: IO[bytes], alt_text: str, notes: str) -> None:
        """The picture shows the title too, and covers the one that outlines and readers use."""
        number = len(self._slides) + 1
        name = PackURI(f"/ppt/slides/slide{number}.xml")
        part = SlidePart.new(name, self._deck.part.package, self._layout.part)
        slide = part.slide
        slide.shapes.clone_layout_placeholders(self._layout)
        slide.shapes.title.text = fit_for_xml(title)
        picture = slide.shapes.add_picture(image, _CORNER, _CORNER, _WIDTH, _HEIGHT)
        picture.element.nvPicPr.cNvPr.set("descr", fit_for_xml(alt_text))
        media = part.part_related_by(RELATION.IMAGE)
        media.partname = PackURI(f"/ppt/media/image{number}.{media.partname.ext}")
        if notes:
            slide.notes_slide.notes_text_frame.text = fit_for_xml(notes)
            slide.notes_slide.part.partname = PackURI(f"/ppt/notesSlides/notesSlide{number}.xml")
        self._slides.append(part)

    def save(self, path: Path) -> None:
        deck = self._deck
        listing = deck.element.get_or_add_sldIdLst()
        for part in self._slides:
            listing.add_sldId(deck.part.relate_to(part, RELATION.SLIDE))
        if any(part.has_notes_slide for part in self._slides):
            # python-pptx leaves this out, and without it Keynote refuses the file.
            masters = listing.makeelement(qn("p:notesMasterIdLst"))
            link = deck.part.relate_to(deck.part.notes_master_part, RELATION.NOTES_MASTER)
            masters.append(listing.makeelement(qn("p:notesMasterId"), {qn("r:id"): link}))
            listing.addprevious(masters)
        deck.save(str(path))
