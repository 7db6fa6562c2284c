"""Pictures for slides, from image files and from the pages of a PDF."""

import io
import threading
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from recursion_core.errors import InputError
from recursion_core.lessons.files import MAX_BYTES, MAX_MEGABYTES
from recursion_core.lessons.lesson import MAX_SLIDES, MAX_TEXT, Picture
from recursion_core.progress import Progress
from recursion_core.text_files import cleaned

IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
LONGEST_SIDE = 2560
MAX_MEGAPIXELS = 60
_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"]
_LARGE_PNG = 500_000  # Bytes. More suggests a photograph, which JPEG suits better.
_LOCKED = (4, 5)  # PDFium's errors for a password and for an unknown kind of encryption.
_one_pdf_at_a_time = threading.Lock()  # PDFium is not thread-safe.


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"There is no file called {path}.")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path.name} is larger than the limit of {MAX_MEGABYTES} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror or error}.") from error


def stored_image(data: bytes, name: str) -> bytes:
    """As a lesson keeps it: upright, no larger than a screen, and without its metadata."""
    from PIL import Image, ImageOps  # It would slow the launch.

    too_large = InputError(f"{name} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            image = ImageOps.exif_transpose(opened)
            if image.mode == "I;16":  # Converting would turn nearly every grey to white.
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{name} is damaged, or is not an image such as a PNG or JPEG.") from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return _encoded(image)


def _encoded(image: Any) -> bytes:
    png, jpeg = io.BytesIO(), io.BytesIO()
    image.save(png, "PNG")
    if png.tell() < _LARGE_PNG or (image.mode == "RGBA" and image.getextrema()[3][0] < 255):
        return png.getvalue()
    image.convert("RGB").save(jpeg, "JPEG", quality=88)
    return min(png.getvalue(), jpeg.getvalue(), key=len)


def pdf_pages(path: Path, progress: Progress) -> Generator[Picture, None, None]:
    """Each is described by its own text."""
    import pypdfium2  # It would slow the launch.

    data = read_bytes(path)
    with _one_pdf_at_a_time:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                if (count := len(pdf)) > MAX_SLIDES:
                    raise InputError(f"{path.name} has {count:,} pages; the limit is {MAX_SLIDES}.")
                for index in range(count):
                    progress.report(f"Reading page {index + 1} of {count}", index / count)
                    with closing(pdf[index]) as page:
                        picture = _picture_of(page)
                    yield picture
        except pypdfium2.PdfiumError as error:
            if error.err_code in _LOCKED:
                cause = "is encrypted: save a copy without its password, and insert that"
            else:
                cause = "is damaged, or is not a PDF"
            raise InputError(f"{path.name} {cause}.") from None


def _picture_of(page: Any) -> Picture:
    with closing(page.get_textpage()) as text:
        words = cleaned(text.get_text_bounded())[:MAX_TEXT]
    with closing(page.render(scale=LONGEST_SIDE / max(*page.get_size(), 1))) as bitmap:
        data = _encoded(bitmap.to_pil().convert("RGB"))
    return Picture(data, "".join(c for c in words if c.isprintable() or c == "\n").strip())
