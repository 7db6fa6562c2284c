"""A folder as plain data, and the listing of a real one. Only names are ever read."""

import os
import stat
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.words import counted, quoted

MAX_ENTRIES = 2000
MAX_DEPTH = 30


@dataclass(frozen=True)
class Entry:
    path: str  # From the top folder, whose own path is "". A folder's ends in a slash.
    name: str
    is_link: bool = False
    children: list["Entry"] = field(default_factory=list, compare=False)

    @property
    def is_folder(self) -> bool:
        return self.name.endswith("/")

    @property
    def depth(self) -> int:
        return self.path.count("/") + (not self.is_folder)


class FolderListing(NamedTuple):
    folder: str
    paths: tuple[str, ...]
    links: tuple[str, ...]  # Those of the paths that are links.
    left_out: str  # What is missing and why, if anything is.


def build_folder(
    name: str, paths: Sequence[str], links: Sequence[str], progress: Progress
) -> list[Entry]:
    """Every entry, the top folder first. A path brings the folders that lead to it."""
    entries, linked = {"": Entry("", name.rstrip("/") + "/")}, set(links)
    for path in paths:
        progress.check()
        *folders, last = path.split("/")
        parts = [f"{folder}/" for folder in folders] + [last] * bool(last)
        if not parts or "/" in parts:
            raise InputError(f"The path {quoted(path)} has a part with no name.")
        if len(parts) > MAX_DEPTH:
            raise InputError(f"{quoted(path)} is deeper than the limit of {MAX_DEPTH} levels.")
        parent = entries[""]
        for part in parts:
            here = parent.path + part
            if here not in entries:
                entries[here] = Entry(here, part, here in linked)
                parent.children.append(entries[here])
            parent = entries[here]
        if len(entries) > MAX_ENTRIES + 1:
            raise InputError(f"The folder holds more than the limit of {MAX_ENTRIES:,} entries.")
    return list(entries.values())


def list_folder(top: Path, progress: Progress) -> FolderListing:
    """Level by level, so that the limit cuts off what lies deepest."""
    paths: list[str] = []
    links: list[str] = []
    faults: dict[str, None] = {}
    unreadable = 0
    waiting = deque([(top, "")])
    while waiting:
        folder, prefix = waiting.popleft()
        progress.report(f"Listing entry {len(paths):,}")
        room = MAX_ENTRIES - len(paths)
        try:
            found = _scan(folder, room + 1, progress)
        except OSError as error:
            if not prefix:
                name = quoted(_printable(top.name))
                raise InputError(f"{name} cannot be listed: {error.strerror}.") from error
            unreadable += 1
            continue
        if found and prefix.count("/") == MAX_DEPTH:
            faults[f"what lies deeper than {MAX_DEPTH} levels is left out"] = None
            continue
        for name, is_folder, is_link in found[:room]:
            progress.check()
            paths.append(prefix + _printable(name) + "/" * is_folder)
            if is_link:
                links.append(paths[-1])
            if is_folder:
                waiting.append((folder / name, paths[-1]))
        if len(found) > room:
            faults[f"it stops at the limit of {MAX_ENTRIES:,} entries"] = None
            break
    if unreadable:
        faults[f"{counted(unreadable, 'folder')} could not be read"] = None
    left_out = f"The listing is incomplete: {'; '.join(faults)}." if faults else ""
    return FolderListing(_printable(top.name or str(top)), tuple(paths), tuple(links), left_out)


def _scan(folder: Path, most: int, progress: Progress) -> list[tuple[str, bool, bool]]:
    """The name of each entry, whether it is a folder to enter, and whether it is a link."""
    found = []
    with os.scandir(folder) as entries:
        for entry in islice(entries, most):
            progress.check()
            is_link = entry.is_symlink() or _is_junction(entry)
            found.append((entry.name, not is_link and entry.is_dir(), is_link))
    return sorted(found, key=lambda item: (item[0].casefold(), item[0]))


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows has a second kind of link to a folder."""
    if os.name != "nt":
        return False
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return tag == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)


def _printable(name: str) -> str:
    """A name may hold a line break, or bytes that are no text at all."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in name)
