"""Lock files in TOML, a `[[package]]` at a time: those of Cargo, uv, Poetry and PDM."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from recursion_core.graphs.formats.packages import Package, Packages, python_spelling
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.text_files import line_at
from recursion_core.words import quoted

LOCKED_PACKAGE = re.compile(r"^[ \t]*+\[\[package\]\]", re.MULTILINE)

_REQUIREMENT = re.compile(r"([\w.-]*+)(?: (\d\S*+))?")  # `name`, `name 1.0 (source)`, `name>=1`
_NAME_OF_NEED = re.compile(r'(?:^|")([\w.-]++)')
_PLACE = re.compile(r"at line (\d+)")


class _Entry(NamedTuple):
    package: Package
    needs: list[Package]  # With a version only where the file gives an exact one.
    line: int
    text: str


def read_lock_file(builder: Builder) -> Reading:
    packages = Packages(builder)
    entries = []
    locked: dict[str, dict[str, Package]] = defaultdict(dict)
    for entry in _entries(builder):
        packages.add(entry.package)
        entries.append(entry)
        locked[python_spelling(entry.package.name)][" ".join(entry.package)] = entry.package
    for package, needs, start, text in entries:
        lines = _lines_of_needs(text, start)
        for need in needs:
            builder.step()
            builder.line = lines.get(need.name, start)
            # A need that was not locked belongs to an extra or a system that nobody asked for.
            known = locked.get(python_spelling(need.name), {})
            exact = known.get(" ".join(need))
            alike = [exact] if exact else list(known.values())
            meant = [each for each in alike if each.name == need.name] or alike
            if len(meant) > 1:
                builder.warn(f"{quoted(need.name)} has several versions, and all count as needed")
            for needed in meant:
                packages.link(package, needed)
    note = "Read as a lock file, with its optional and development needs."
    return packages.finish("lock", note)


def _entries(builder: Builder) -> Iterator[_Entry]:
    """Each is parsed by itself, so that it has a line and the reading can be cancelled."""
    text = builder.text
    starts = [found.start() for found in LOCKED_PACKAGE.finditer(text)]
    if not starts:
        raise builder.error("a lock file needs a [[package]], and this has none")
    line = line_at(text, starts[0])
    for start, end in pairwise([*starts, len(text)]):
        builder.line, part = line, text[start:end]
        builder.progress.check()
        try:
            record = tomllib.loads(part)["package"][0]
            if not isinstance(record.get("name"), str):
                raise builder.error("this package has no name")
            keys = [key for key in record if key.endswith("dependencies")]
            needs = [need for key in keys for need in _needs(record[key], key != "dependencies")]
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            place = _PLACE.search(str(error))
            builder.line += int(place[1]) - 1 if place else 0
            raise builder.error("the lock file is damaged here") from None
        yield _Entry(Package(record["name"], str(record.get("version", ""))), needs, line, part)
        line += part.count("\n")


def _lines_of_needs(text: str, start: int) -> dict[str, int]:
    """The parser keeps no places, so look for the names."""
    head, _, rest = text.partition("dependencies")
    lines: dict[str, int] = {}
    for number, line in enumerate(rest.split("\n"), start + head.count("\n")):
        for name in _NAME_OF_NEED.findall(line):
            lines.setdefault(name, number)
    return lines


def _needs(given: Any, is_grouped: bool) -> Iterator[Package]:
    if isinstance(given, dict):
        for key, value in given.items():
            yield from _needs(value, False) if is_grouped else [Package(key)]
    for need in given if isinstance(given, list) else ():
        if isinstance(need, dict):
            yield Package(str(need.get("name")), str(need.get("version", "")))
        elif found := _REQUIREMENT.match(str(need)):
            yield Package(*found.groups(""))
