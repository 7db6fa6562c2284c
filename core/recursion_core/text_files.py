"""Text files as people save them: any common encoding, any line ending."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO, NamedTuple

from recursion_core.errors import InputError

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1_000_000

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_PLAIN_LINES = re.compile(rb"[\0\t\n\r -~]*+")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_FENCED = re.compile(r"(\s*+)```(?!mermaid)[\w-]*+ *+(\n.*\n)```\s*+", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}
# In Western text these are rare: a run of such bytes, one that is unused, a symbol inside a word.
_NOT_WESTERN = re.compile(
    "[\udca1-\udcff]{4}|[\udc81\udc8d\udc8f\udc90\udc9d]"
    "|[A-Za-z\udcc0-\udcff][\udca1-\udca9\udcb1-\udcb3\udcb9\udcbc-\udcbf][A-Za-z\udcc0-\udcff]"
)


class Decoded(NamedTuple):
    text: str
    is_guess: bool  # It was not Unicode, and was taken for Windows-1252.
    garbled_line: int | None  # Where that first looks wrong.

    def note(self, name: str) -> str:
        """Empty unless the encoding was a guess."""
        guess = f"{name} is not UTF-8, and was taken for Windows-1252." if self.is_guess else ""
        doubt = f" If the letters on line {self.garbled_line} look wrong, save it as UTF-8."
        return guess + doubt if self.garbled_line else guess


class LineError(InputError):
    """Bad input on a known line, counted from 1, which an editor can mark."""

    def __init__(self, line: int, cause: str, name: str = "") -> None:
        super().__init__(line, cause, name)
        self.line, self.cause, self.name = line, cause, name

    def __str__(self) -> str:
        return on_line(self.line, self.cause, self.name)


def on_line(line: int, cause: str, name: str = "") -> str:
    return f"{name}, line {line}: {cause}." if name else f"Line {line}: {cause}."


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # Reading it will say why.
        return False


def read_file(path: Path) -> str:
    return decode_file(path).text


def decode_file(path: Path) -> Decoded:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            return decode_stream(file, path.name)
    except FileNotFoundError:
        raise InputError(f"There is no file called {path}.") from None
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror or error}.") from error


def decode_stream(stream: BinaryIO, name: str) -> Decoded:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_MEGABYTES} MB.")
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError(f"{name} is a workbook or an archive, not text: save it as CSV.")
    text = _decoded(data, name)
    is_guess, garbled = bool(_SURROGATE.search(text)), None
    if is_guess:
        # Byte by byte, so that one pasted Windows quote does not spoil a UTF-8 file.
        garbled = _NOT_WESTERN.search(text)
        text = text.translate(_WINDOWS_1252)
    garbled_line = garbled and cleaned(text[: garbled.start()]).count("\n") + 1
    text = cleaned(text)
    if control := _CONTROL.search(text):
        line = line_at(text, control.start())
        raise InputError(f"{name} is not a text file: line {line} holds binary data.")
    return Decoded(text, is_guess, garbled_line)


def cleaned(text: str) -> str:
    """Text with one kind of line ending and one spelling of each accented letter."""
    # Joined files have a byte-order mark in the middle, and DOS ended files with Ctrl+Z.
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a\x00")
    for ending in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    text = _COLOUR_CODE.sub("", text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def unfenced(text: str) -> str:
    """Text that was copied from Markdown with its fence, on the same lines but without it."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced and "\n```" not in fenced[2] else text


def _decoded(data: bytes, name: str) -> str:
    wide = _wide_encoding(data)
    if wide is None:
        return data.decode("utf-8", "surrogateescape")
    try:
        return data.decode(wide)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(wide, "replace").count("\n") + 1
        raise InputError(f"{name} is not a text file: line {line} holds binary data.") from None


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of each space, comma and line break.
    sample = data[:4096].rstrip(b"\0")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(2 * min(even, odd), len(sample) // 50):
        return None
    if sample.count(b"\n") > even + odd and _PLAIN_LINES.fullmatch(sample):
        return None  # A stray zero in a short file: in UTF-16, every line break would have one.
    return "utf-16-le" if odd > even else "utf-16-be"
