"""Reading and writing the lesson file, which is only ever data. See docs/lesson-format.md."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from recursion_core.errors import InputError
from recursion_core.lessons.demos import demo_type
from recursion_core.lessons.format_1 import fits_format_1, without_newer_defaults
from recursion_core.lessons.lesson import MAX_SLIDES, MAX_TEXT, Lesson, Slide
from recursion_core.progress import Progress, paced
from recursion_core.saving import save_text
from recursion_core.text_files import LineError, cleaned, decode_file, read_file, unfenced
from recursion_core.words import listed, quoted, uncapitalised

FORMAT = 2
MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 1_000_000
ENDING = ".lesson.json"

_LINE_WIDTH = 90
_FIRST_KEYS = ("heading", "notes")  # Of a slide, as a reader wants them.
_HAS_SLIDES = re.compile(r'"slides"\s*+:\s*+\[\s*+[{\]]|"scenes"\s*+:\s*+\[\s*+\{\s*+"demo"')
_HAS_HEAD = re.compile(r'"format"\s*+:\s*+\d|"title"\s*+:\s*+"|"demo"\s*+:\s*+"')
_BEGINS_AS_LESSON = re.compile(r'\s*+\{\s*+"format"\s*+:\s*+\d')
_HAS_GRAPH = re.compile(r'"(?:nodes|edges|links|graph|dependencies)"\s*+:')
_KINDS = {
    **{"str": "text", "int": "a whole number", "float": "a decimal", "bool": "true or false"},
    **{"array": "a list", "object": "an object", "null": "null"},
}
_PLACE = re.compile(r"(.*?)(?: - at `\$\.?(.*)`)?", re.DOTALL)


def is_lesson(path: Path) -> bool:
    """Whether a file is meant as a lesson, however damaged, and not as a graph or a list."""
    if path.name.lower().endswith(ENDING):
        return True
    try:
        text = read_file(path)
    except InputError:
        return False
    if _BEGINS_AS_LESSON.match(text) and not _HAS_GRAPH.search(text):
        return True
    return text.lstrip().startswith("{") and all(p.search(text) for p in (_HAS_SLIDES, _HAS_HEAD))


class FileChanged(InputError):
    """A save would overwrite something that the lesson in hand did not come from."""


def version_of(path: Path) -> str:
    """A digest of the file, or "" if there is none. Dates can be equal, or change alone."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return _digest(file.read(MAX_BYTES + 1))
    except OSError:
        return "unreadable"


def has_changed(path: Path, version: str) -> bool:
    """A file that has gone has not: writing it again loses nothing."""
    return version_of(path) not in (version, "")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


# Reading


def read_lesson(path: Path, warn: Callable[[str], object] | None = None) -> Lesson:
    """`warn` hears of a guessed encoding, since the next save makes a wrong guess permanent."""
    decoded = decode_file(path, MAX_MEGABYTES)
    lesson = parse_lesson(decoded.text, path.name)
    if warn and decoded.guess:
        warn(decoded.note(path.name))
    return lesson


def parse_lesson(text: str, name: str) -> Lesson:
    data = _parse_json(unfenced(text), name)
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f"{name} is not a lesson: it has no “format” number.")
    number = data.pop("format")
    if type(number) is not int or number < 1:
        raise InputError(f"{name} is damaged: “format” must be a whole number, such as {FORMAT}.")
    if number > FORMAT:
        raise InputError(
            f"{name} needs a newer Recursion Lab: it is in format {number}, "
            f"and this version reads up to {FORMAT}."
        )
    try:
        lesson = msgspec.convert(data, Lesson)
    except msgspec.ValidationError as error:
        raise InputError(_describe(error, name)) from None
    _check_length(lesson, name)
    _check_scenes(lesson, name)
    return lesson


def _parse_json(text: str, name: str) -> Any:
    if not text.strip():
        raise InputError(f"{name} is empty.")
    try:
        data = json.loads(
            text,
            strict=False,  # A tab or a line break typed into the notes does no harm.
            object_pairs_hook=_without_repeats,
            parse_float=_finite,
            parse_constant=_finite,
        )
        msgspec.json.encode(data)  # Half a surrogate pair could be read but never saved.
    except json.JSONDecodeError as error:
        raise LineError(error.lineno, _syntax_fault(error), name) from None
    except InputError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
    except UnicodeError:
        raise InputError(f"{name} is damaged: a \\u escape is half of a character.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name} is damaged: a value is too long or too deeply nested.") from None
    return data


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "the file ends before the lesson does"
    if error.doc.startswith(("//", "/*", "#"), error.pos):
        return "JSON has no comments; put remarks in a slide's notes"
    rest = error.doc[error.pos :].lstrip(", \n\t")
    if rest[:1] in "]}" and error.doc[: len(error.doc) - len(rest)].rstrip().endswith(","):
        return f"there is a comma too many before “{rest[:1]}”"
    fault = uncapitalised(error.msg).removesuffix(" at")
    return f"this is not valid JSON at column {error.colno} ({fault})"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"{quoted(key)} is given twice in one object")
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{quoted(text)} is not a number that a lesson can hold")
    return number


def _describe(error: msgspec.ValidationError, name: str) -> str:
    """Turns "Expected `str` - at `$.slides[2].notes`" into "…, slide 3, notes: expected text"."""
    parts = _PLACE.fullmatch(str(error))
    assert parts
    place = re.sub(r"s\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", parts[2] or "")
    cause = re.sub(r"`([^`]*)`", _in_words, parts[1])
    cause = cause.replace(f"of length <= {MAX_TEXT}", f"of at most {MAX_TEXT:,} characters")
    where = ", ".join(filter(None, [name, *place.split(".")]))
    return f"{where}: {uncapitalised(cause)}."


def _in_words(name: re.Match[str]) -> str:
    kinds = name[1].split(" | ")
    if name.string.startswith("Expected") and all(kind in _KINDS for kind in kinds):
        return listed([_KINDS[kind] for kind in kinds], last="or")
    return quoted(name[1])


def _check_length(lesson: Lesson, name: str) -> None:
    if len(lesson.slides) > MAX_SLIDES:
        raise InputError(f"{name} has {len(lesson.slides):,} slides; the limit is {MAX_SLIDES}.")


def _check_scenes(lesson: Lesson, name: str) -> None:
    """Names and types only. What needs a run to find is reported when the slide is shown."""
    for number, slide in enumerate(lesson.slides, start=1):
        for scene in slide.scenes:
            where = f"{name}, slide {number}"
            try:
                msgspec.convert(scene.options, demo_type(scene.demo).options_type)
            except msgspec.ValidationError as error:
                raise InputError(_describe(error, f"{where}, options")) from None
            except InputError as error:
                raise InputError(f"{where}: {uncapitalised(str(error))}") from None


# Writing


def check_room(slides: Sequence[Slide]) -> None:
    """Refuses slides before they are added, and not only when the lesson comes to be saved."""
    if len(slides) > MAX_SLIDES:
        raise InputError(f"The lesson is full: the limit is {MAX_SLIDES} slides.")
    if sum(slide.picture_bytes for slide in slides) * 4 / 3 > MAX_BYTES:  # As Base64.
        raise InputError(f"The lesson is full: its pictures would pass {MAX_MEGABYTES} MB.")


def write_lesson(
    path: Path, lesson: Lesson, progress: Progress | None = None, over: str | None = None
) -> str:
    """Returns the file's new version. With `over`, no other version of it is overwritten.

    Nothing is written that could not be read back.
    """
    _check_length(lesson, "The lesson")
    try:
        msgspec.convert(msgspec.to_builtins(lesson, builtin_types=[bytes]), Lesson)
    except msgspec.ValidationError as error:
        raise InputError(_describe(error, "Not saved")) from None
    progress = progress or Progress()
    progress.announce("Saving")
    text = lesson_text(lesson, progress)
    if len(text.encode()) > MAX_BYTES:
        raise InputError(f"The lesson is larger than the limit of {MAX_MEGABYTES} MB.")
    progress.check()
    if over is not None and has_changed(path, over):
        raise FileChanged(f"Not saved: {path.name} has changed since this lesson was read from it.")
    save_text(path, text)
    return _digest(text.encode())


def lesson_text(lesson: Lesson, progress: Progress | None = None) -> str:
    progress = progress or Progress()
    slides = [_slide_data(slide, progress) for slide in lesson.slides]
    number = 1 if all(map(fits_format_1, slides)) else FORMAT
    data = {"format": number, "title": lesson.title, "slides": slides}
    return "".join([*paced(_laid_out(data, 0), progress), "\n"])


def _slide_data(whole: Slide, progress: Progress) -> dict[str, Any]:
    progress.check()
    slide = msgspec.to_builtins(whole.without_unused_images())
    if "scenes" in slide:
        slide["scenes"] = [without_newer_defaults(scene) for scene in slide["scenes"]]
    return {key: slide[key] for key in (*_FIRST_KEYS, *slide) if slide.get(key, {}) != {}}


def _laid_out(value: Any, depth: int) -> Iterator[str]:
    """JSON with whatever is short on one line: `json.dumps` gives every number its own.

    It comes in pieces, since copying a huge text at each level would stall the window.
    """
    is_short = depth > 2 and len(msgspec.json.encode(value)) + 2 * depth <= _LINE_WIDTH
    if is_short or not value or not isinstance(value, dict | list | tuple):
        yield _on_one_line(value)
        return
    is_object, indent = isinstance(value, dict), "\n" + "  " * depth
    opening, closing = "{}" if is_object else "[]"
    for place, item in enumerate(value):
        yield f"{',' if place else opening}{indent}  "
        if is_object:
            yield f"{_on_one_line(item)}: "
        yield from _laid_out(value[item] if is_object else item, depth + 1)
    yield indent + closing


def _on_one_line(value: Any) -> str:
    readable = json.dumps(value, ensure_ascii=False)
    # Reading a text file tidies invisible characters away, so those are written as escapes.
    return readable if cleaned(readable) == readable else json.dumps(value)
