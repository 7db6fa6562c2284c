"""A recording as a lesson keeps it: typed tables and a stream of numbers, packed into one string.

The stream is described in child/protocol.py. Nothing in it is code, and nothing is run to read it.
"""

import binascii
import zlib
from base64 import b64decode, b64encode
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from recursion_core.errors import InputError
from recursion_core.programs.child.protocol import MOST_LOG_BYTES
from recursion_core.progress import Progress

VERSION = "1"

_MOST_BYTES = 2 * MOST_LOG_BYTES
_CHUNK = 1 << 16

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Index = Annotated[int, Meta(ge=-1, lt=2**31)]  # -1 for none.
Number = Annotated[float, Meta(ge=-1e300, le=1e300)]
StepKind = Literal[
    "start", "call", "resume", "recall", "line", "true", "false",
    "raise", "receive", "return", "yield", "recalled", "unwind",
]  # fmt: skip
# An integer is an object, and the number of its shape. A pair is one of TAGS and a text.
# replay.py checks both, since msgspec misreads a union that has constraints and a tuple.
Entry = bool | int | str | tuple[str, str] | None
TAGS = ("int", "float", "code", "error", "other")


class _Row(Struct, frozen=True, array_like=True, gc=False):
    pass


class Shape(_Row, frozen=True):
    kind: Literal["list", "tuple", "dict", "set", "object"]
    type_name: str
    fields: tuple[str, ...]  # Of a named tuple.


class Function(_Row, frozen=True):
    name: str
    line: Count
    parameters: tuple[str, ...]  # With their stars.
    variables: tuple[str, ...]


class Place(_Row, frozen=True):
    kind: StepKind
    function: Index
    line: Count
    column: Count


class Span(_Row, frozen=True):
    line: Count
    end_line: Count
    column: Count
    end_column: Count
    is_direct: bool  # Rather than by way of a library's Python.


class Printed(_Row, frozen=True):
    step: Count  # The first at which it can be seen.
    call: Index  # The index of the call that printed it, or -1 at the top level.
    stream: Literal["out", "error", "typed"]  # What `input()` read is "typed".
    text: str


class Stroke(_Row, frozen=True):
    """One act of the turtle's. A "move" turns or travels with the pen up; "clear" wipes all;
    "paper" colours the background.
    """

    step: Count  # The first at which it can be seen.
    call: Index
    kind: Literal["line", "move", "fill", "dot", "text", "clear", "paper"]
    coordinates: Annotated[tuple[Number, ...], Meta(min_length=2)]
    colour: str  # A Tk name, or #rrggbb.
    width: Number  # Of a line or a dot.
    heading: Number  # Afterwards, in degrees anticlockwise from east.
    text: str

    @property
    def points(self) -> list[tuple[float, float]]:
        """With y upwards. The turtle ends at the last."""
        return list(zip(self.coordinates[::2], self.coordinates[1::2], strict=False))


class Measured(_Row, frozen=True):
    argument: Count
    size: Count
    calls: Count
    depth: Count


class End(Struct, frozen=True, omit_defaults=True):
    ending: Literal["result", "exception", "overflow", "steps", "time", "memory", "output"]
    cause: Literal["", "exit", "crash", "full", "stopped"] = ""
    error: str = ""
    line: Count = 0
    result: str | None = None  # Its `repr`.
    value: int = -1  # Its reference.


class Log(Struct, omit_defaults=True):
    """A whole run, or one page of it."""

    values: list[Entry] = []
    shapes: list[Shape] = []
    functions: list[Function] = []
    sites: list[Place] = []
    spans: list[Span] = []
    output: list[Printed] = []
    strokes: list[Stroke] = []
    notes: list[tuple[Literal["budget", "lost", "threads"], Count]] = []
    growth: list[Measured] = []
    end: End | None = None
    stream: bytearray = bytearray()
    made_from: int = 0  # See `fingerprint`.


def fingerprint(source: str, call: str, typed: str) -> int:
    return zlib.crc32(msgspec.json.encode([source, call, typed]))


def damaged(cause: str) -> InputError:
    return InputError(f"The stored recording is damaged: {cause}. Run the code to record it again.")


def pack(log: Log, progress: Progress) -> str:
    data, packer, packed = msgspec.msgpack.encode(log), zlib.compressobj(4), bytearray()
    for start in range(0, len(data), _CHUNK):
        progress.check()
        packed += packer.compress(data[start : start + _CHUNK])
    return f"{VERSION}:{b64encode(packed + packer.flush()).decode()}"


def unpack(text: str) -> Log:
    version, _, packed = text.partition(":")
    if version != VERSION:
        if version.isdecimal():
            raise InputError("The recording was stored by a newer release. Run the code again.")
        raise damaged("its beginning is missing")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(packed, validate=True), _MOST_BYTES)
        if not unpacker.eof:
            raise damaged("it is too large" if unpacker.unconsumed_tail else "its end is missing")
        return msgspec.msgpack.decode(data, type=Log)
    except InputError:
        raise
    except (binascii.Error, zlib.error, msgspec.DecodeError, ValueError, RecursionError) as error:
        raise damaged("it cannot be unpacked") from error
