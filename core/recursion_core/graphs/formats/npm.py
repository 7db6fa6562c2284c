"""npm's JSON: `package-lock.json` in versions 1 to 3, and what `npm ls --json` prints."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase

from recursion_core.graphs.formats.json_syntax import JsonObject
from recursion_core.graphs.formats.packages import Package, Packages
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.progress import paced

_KINDS_OF_NEED = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_FOLDER = "node_modules/"
_WILDCARD = re.compile(r"[*?\[]")
_NO_NAME = "(project)"
_NOTHING = JsonObject([], [])


def read_npm(builder: Builder, data: JsonObject) -> Reading | None:
    """None if it is not npm's."""
    if "lockfileVersion" in data or "" in _object(data, "packages"):
        return _read_lock(builder, data)
    entries = [entry for _, entry in _entries(data, "dependencies")]
    is_listing = any(_text(entry, "version") or entry.get("missing") is True for entry in entries)
    if not is_listing or not data.keys() & {"name", "version"}:
        return None
    packages = Packages(builder)

    def add(package: Package, record: JsonObject) -> None:
        packages.add(package)
        for name, entry in _entries(record, "dependencies"):
            builder.line = record["dependencies"].lines[name]
            needed = Package(name, _text(entry, "version"))
            if entry and not entry.get("extraneous"):  # An empty one is optional, and absent.
                packages.link(package, needed)
            if entry:
                add(needed, entry)

    add(Package(_text(data, "name") or _NO_NAME, _text(data, "version")), data)
    return packages.finish("json", "Read as what npm ls prints; only --all gives every level.")


def _read_lock(builder: Builder, data: JsonObject) -> Reading:
    is_first_version = "packages" not in data
    installed = dict(_nested(data, "") if is_first_version else _entries(data, "packages"))
    root = Package(_text(data, "name") or _NO_NAME, _text(data, "version"))
    packages = Packages(builder)
    packages.add(root)

    def package_at(place: str) -> Package:
        target = _text(installed[place], "resolved")
        if installed[place].get("link") and target in installed:
            place = target
        entry = installed[place]
        _, folder, name = place.rpartition(_FOLDER)
        name = name if folder else _text(entry, "name") or place.rpartition("/")[2]
        return Package(name, _text(entry, "version").rpartition("@")[2]) if place else root

    members = _member_patterns(installed.get("", _NOTHING))
    wild = defaultdict(list)  # By what precedes the star, so that few are tried on each folder.
    for each in members:
        if "*" in each:
            wild[_WILDCARD.split(each)[0]].append(each)
    lengths = set(map(len, wild))
    unneeded = dict.fromkeys(installed)
    for place, entry in installed.items():
        package = package_at(place)
        builder.line = next(iter(entry.lines.values()), builder.line)
        packages.add(package)
        starts = {place[:length] for length in lengths} if place and _FOLDER not in place else ()
        patterns = paced((p for start in starts for p in wild.get(start, ())), builder.progress)
        if place in members or any(fnmatchcase(place, each) for each in patterns):
            packages.link(root, package)
        for kind in ("requires",) if is_first_version else _KINDS_OF_NEED:
            for name, builder.line in _object(entry, kind).lines.items():
                if found := next((p for p in _places(builder, place, name) if p in installed), ""):
                    packages.link(package, package_at(found))
                    unneeded.pop(found, None)
                elif kind == "dependencies":
                    packages.link(package, Package(name))
    note = "Read as npm's lock file, with its optional, peer and development needs."
    if is_first_version:
        for place in unneeded:
            builder.line = next(iter(installed[place].lines.values()), 1)
            packages.link(root, package_at(place))
        note = (
            "Read as npm's lock file. Version 1 records no peers, nor what the project itself "
            "needs, so it was taken to need whatever nothing else does."
        )
    return packages.finish("json", note)


def _places(builder: Builder, place: str, name: str) -> Iterator[str]:
    """Where Node looks for a package: beside the one that needs it, then further out."""
    folders = place.split("/") if place else []
    builder.check_nesting(len(folders) // 2, "packages")
    for depth in range(len(folders), -1, -1):
        builder.step()
        yield "/".join([*folders[:depth], _FOLDER + name])


def _nested(record: JsonObject, place: str) -> Iterator[tuple[str, JsonObject]]:
    for name, entry in _entries(record, "dependencies"):
        yield place + _FOLDER + name, entry
        yield from _nested(entry, f"{place}{_FOLDER}{name}/")


def _member_patterns(root: JsonObject) -> set[str]:
    given = _object(root, "workspaces").get("packages", root.get("workspaces"))
    return {str(each).removeprefix("./") for each in given} if isinstance(given, list) else set()


def _entries(record: JsonObject, key: str) -> list[tuple[str, JsonObject]]:
    return [pair for pair in _object(record, key).items() if isinstance(pair[1], JsonObject)]


def _object(record: JsonObject, key: str) -> JsonObject:
    value = record.get(key)
    return value if isinstance(value, JsonObject) else _NOTHING


def _text(record: JsonObject, key: str) -> str:
    value = record.get(key)
    return value.strip() if isinstance(value, str) and value.isprintable() else ""
