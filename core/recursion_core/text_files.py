"""Text files as people save them: any common encoding, any line ending."""

import re
import unicodedata
from pathlib import Path
from typing import BinaryIO, NamedTuple

from recursion_core.errors import InputError
from recursion_core.words import listed, quoted

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1_000_000
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_UNMARKED = {"cp1252": "Windows-1252", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_FENCED = re.compile(r"(\s*+)```(?!mermaid)[\w-]*+ *+(\n.*\n)```\s*+", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # The encoding, if some letters depend on a guess at it.
    garbled_line: int = 0  # The first that a wrong guess would have garbled.
    sheet: str = ""  # The one that the text stands for, if the file is a workbook.
    sheets: tuple[str, ...] = ()

    def note(self, name: str) -> str:
        """Empty unless the encoding was a guess, or there was a choice of sheets."""
        if others := [quoted(sheet) for sheet in self.sheets if sheet != self.sheet]:
            return f"This is the sheet {quoted(self.sheet)}; {name} also has {listed(others, 4)}."
        if not self.guess:
            return ""
        return (
            f"{name} is not UTF-8, and was taken for {self.guess}. "
            f"If the letters on line {self.garbled_line} look wrong, save it as UTF-8."
        )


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


def read_file(path: Path, megabytes: int = MAX_MEGABYTES) -> str:
    return decode_file(path, megabytes).text


def decode_file(path: Path, megabytes: int = MAX_MEGABYTES) -> Decoded:
    return decode_bytes(read_bytes(path, megabytes), path.name)


def read_bytes(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            return read_stream(file, path.name, megabytes)
    except FileNotFoundError:
        raise InputError(f"There is no file called {path}.") from None
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror or error}.") from error


def read_stream(stream: BinaryIO, name: str, megabytes: int = MAX_MEGABYTES) -> bytes:
    data = stream.read(megabytes * 1_000_000 + 1)
    if len(data) > megabytes * 1_000_000:
        raise InputError(f"{name} is larger than the limit of {megabytes} MB.")
    return data


def decode_bytes(data: bytes, name: str) -> Decoded:
    if data.startswith(WORKBOOK_MARKS):
        raise InputError(f"{name} is a workbook or an archive, not text.")
    text, encoding = _decoded(data, name)
    text = cleaned(text)
    if control := _CONTROL.search(text):
        line = line_at(text, control.start())
        advice = "If it is text, save it as UTF-8"  # It may be UTF-16 that was not recognised.
        raise InputError(f"{name} is not a text file: line {line} holds binary data. {advice}.")
    if encoding in _UNMARKED and (letter := _NOT_ASCII.search(text)):
        return Decoded(text, _UNMARKED[encoding], line_at(text, letter.start()))
    return Decoded(text)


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


def _decoded(data: bytes, name: str) -> tuple[str, str]:
    """The text and its encoding."""
    from chardet import detect  # It would slow the launch.

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # It has no answer for text dense with colour codes.
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        cause = "is not a text file, or not in a known encoding: save it as UTF-8"
        raise InputError(f"{name} {cause}.") from None
