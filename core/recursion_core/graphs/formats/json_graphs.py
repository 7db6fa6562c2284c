"""JSON: a map from each name to its needs, a list of records, or lists of nodes and edges."""

import json
from typing import Any

from recursion_core.graphs.formats.heading_words import edge_ends, means_name, means_needs
from recursion_core.graphs.formats.json_syntax import JsonObject, parse_json
from recursion_core.graphs.formats.npm import read_npm
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.graphs.formats.rule_syntax import character
from recursion_core.text_files import LineError, line_at
from recursion_core.words import quoted


def read_json(builder: Builder) -> Reading:
    data = parse_json(builder)
    from_npm = read_npm(builder, data) if isinstance(data, JsonObject) else None
    return from_npm or _Reader(builder).read(data)


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def read(self, data: object) -> Reading:
        if isinstance(data, list):
            shape = "list of edges or records"
            self._read_list(data)
        elif not isinstance(data, JsonObject):
            raise self._builder.error('JSON must map names to needs, as in {"app": ["ui"]}')
        elif _lists_nodes_and_edges(data):
            shape = "list of nodes and edges"
            self._read_nodes_and_edges(data)
        elif _is_package(data):
            shape = "package with its dependencies"
            self._read_member(data["name"], data.get("dependencies"))
            for key, self._builder.line in data.lines.items():
                if key.endswith("Dependencies"):
                    self._builder.warn(f"{quoted(key)} was not read; a lock file gives every need")
        else:
            shape = "map from each name to its needs"
            data = _unwrapped(data)
            for name, needs in data.members:
                self._builder.line = data.lines.get(name, 1)
                self._read_member(name, needs)
        self._builder.point_out_misspellings(self._line_of)
        return self._builder.finish("json", f"Read as a JSON {shape}.")

    def _read_member(self, name: str, needs: object) -> None:
        name = self._name(name, name)
        self._builder.declare(name)
        if isinstance(needs, JsonObject):
            keys = [key for key in needs if means_needs(key)]
            # Either a record with a list of needs, or needs as keys: versions, or a deeper tree.
            for key in keys:
                self._read_member(name, needs[key])
            for needed, deeper in () if keys else needs.members:
                self._builder.line = needs.lines.get(needed, 1)
                self._builder.link([name], [self._name(needed, name)])
                if isinstance(deeper, JsonObject | list):
                    self._read_member(needed, deeper)
        elif needs not in (None, ""):
            for need in needs if isinstance(needs, list) else [needs]:
                inner = self._read_record(need, name) if isinstance(need, JsonObject) else need
                self._builder.link([name], [self._name(inner, name)])

    def _read_list(self, entries: list[Any]) -> None:
        for entry in entries:
            if isinstance(entry, JsonObject) and not edge_ends(list(entry)):
                self._read_record(entry, "")
            else:
                needer, needed = self._ends(entry)
                self._builder.link([needer], [needed])

    def _read_record(self, record: JsonObject, near: str) -> str:
        preferred = [key for key in ("id", "key", "name") if key in record]
        key = next(iter(preferred or filter(means_name, record)), None)
        if key is None:
            raise self._error(near or next(iter(record), ""), 'a record has no "name" or "id"')
        value = record[key]
        name = (
            self._read_record(value, near)
            if isinstance(value, JsonObject)
            else self._name(value, key)
        )
        self._builder.declare(name)
        label = record.get("label", record.get("name"))
        if isinstance(label, str):
            self._builder.labels[name] = self._name(label, key)
        for key in filter(means_needs, record):
            self._builder.line = record.lines.get(key, 1)
            self._read_member(name, record[key])
        return name

    def _read_nodes_and_edges(self, data: JsonObject) -> None:
        for node in data.get("nodes", []):
            if isinstance(node, JsonObject):
                self._read_record(node, "nodes")
            else:
                self._builder.declare(self._name(node, "nodes"))
        undirected = data.get("directed") is False
        if undirected:
            self._builder.line = self._line_of("directed")
        for edge in data["edges" if "edges" in data else "links"]:
            needer, needed = self._ends(edge)
            if undirected:
                self._builder.link([needer, needed], [])
                self._builder.warn_undirected(needer, needed)
            else:
                self._builder.link([needer], [needed])

    def _ends(self, edge: object) -> tuple[str, str]:
        if isinstance(edge, JsonObject) and (places := edge_ends(list(edge))):
            self._builder.line = min(edge.lines.values(), default=1)
            values = list(edge.values())
            edge = [values[place] for place in places]
        if not isinstance(edge, list) or len(edge) != 2:
            near = edge[0] if isinstance(edge, list) and edge else edge
            cause = f'{quoted(json.dumps(edge))} is not an edge such as ["app", "ui"]'
            raise self._error(near if isinstance(near, str) else "edges", cause)
        return self._name(edge[0], "edges"), self._name(edge[1], "edges")

    def _name(self, value: object, near: str) -> str:
        if not isinstance(value, str):
            cause = f"{quoted(json.dumps(value))} under {quoted(near)} is not a name"
            raise self._error(near, cause)
        return value if value.isprintable() else "".join(character(ord(c)) for c in value)

    def _error(self, near: str, cause: str) -> LineError:
        return LineError(self._line_of(near), cause)

    def _line_of(self, name: str) -> int:
        """The parser keeps no places, so look for the name: as a key if it is one."""
        text = self._builder.text
        spellings = [json.dumps(name, ensure_ascii=only_ascii) for only_ascii in (False, True)]
        places = (text.find(spelling + end) for end in (":", "") for spelling in spellings)
        return line_at(text, next((place for place in places if place >= 0), 0))


def _is_package(data: JsonObject) -> bool:
    is_versioned = str(data.get("version"))[:1].isdecimal() and "." in str(data.get("version"))
    has_needs = isinstance(data.get("dependencies"), JsonObject)
    return isinstance(data.get("name"), str) and (has_needs or is_versioned)


def _lists_nodes_and_edges(data: JsonObject) -> bool:
    edges = data.get("edges", data.get("links"))
    if not isinstance(edges, list) or not isinstance(data.get("nodes", []), list):
        return False
    return not isinstance(edges[0], str) if edges else "nodes" in data


def _unwrapped(data: JsonObject) -> JsonObject:
    """The map inside `{"dependencies": {...}}` or `{"graph": {...}}`."""
    if len(data) == 1:
        [(key, inside)] = data.items()
        if isinstance(inside, JsonObject) and (key == "graph" or means_needs(key)):
            return inside
    return data
