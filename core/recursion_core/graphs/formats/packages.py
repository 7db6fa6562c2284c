"""What the readers of package tools' output share: how a package becomes a node."""

import re
from collections import Counter
from typing import NamedTuple

from recursion_core.graphs.formats import reading
from recursion_core.graphs.formats.reading import Builder, Reading


class Package(NamedTuple):
    name: str
    version: str = ""


def python_spelling(name: str) -> str:
    """Python's tools take `Typing_Extensions` and `typing-extensions` for one name."""
    return re.sub(r"[-_.]+", "-", name).lower()


class Packages:
    """Holds the edges back until it is known which names have two versions."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._lines: dict[Package, int] = {}
        self._edges: list[tuple[Package, Package, int]] = []

    def add(self, package: Package) -> None:
        self._builder.step()
        self._lines.setdefault(package, self._builder.line)
        if len(self._lines) > reading.MAX_NODES:
            raise self._builder.too_many(reading.MAX_NODES, "nodes")

    def link(self, needer: Package, needed: Package) -> None:
        self.add(needer)
        self.add(needed)
        if needer != needed:  # One of a package's extras or features may name another.
            self._edges.append((needer, needed, self._builder.line))
        if len(self._edges) > reading.MAX_EDGES:
            raise self._builder.too_many(reading.MAX_EDGES, "edges")

    def finish(self, format: str, note: str) -> Reading:
        builder = self._builder
        versions = Counter(name for name, version in self._lines if version)
        nodes = {}
        for package, builder.line in self._lines.items():
            has_two = package.version and versions[package.name] > 1
            nodes[package] = "@".join(package) if has_two else package.name
            builder.declare(nodes[package])
        for needer, needed, line in self._edges:
            builder.line = line
            builder.link([nodes[needer]], [nodes[needed]])
        return builder.finish(format, note)
