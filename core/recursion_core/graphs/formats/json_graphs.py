"""JSON: a map from each name to its needs, a list of records, or lists of nodes and edges."""

import json
import re
from typing import Any

from recursion_core.graphs.formats.heading_words import edge_ends, means_name, means_needs
from recursion_core.graphs.formats.reading import MAX_NESTING, Builder, Reading
from recursion_core.graphs.formats.rule_syntax import character
from recursion_core.text_files import LineError, line_at
from recursion_core.words import quoted

_STRUCTURE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]++|\\.)*+"?)|(?P<open>[\[{])|(?P<close>[\]}])
      | '(?P<python>[^'"\\\n]*+)'
      | (?P<extra>\A\s*+\w++\ *+=|//.*+|/\*(?s:.*?)(?:\*/|\Z)|,(?=\s*+[\]}]))""",
    re.VERBOSE,
)
_CAUSES = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting property name": "a name in double quotes is missing",
    "Expecting value": "a value is missing",
    "Unterminated string": "a quotation mark is never closed",
    "Invalid control character": "a quotation mark is never closed",
    "Invalid \\": "a backslash must be written twice",
    "Extra data": "there is more text after the last bracket",
}


class _Object(dict[str, Any]):
    """Keeps every member, because a name given twice has the needs of both."""

    def __init__(self, members: list[tuple[str, Any]]) -> None:
        super().__init__(members)
        self.members = members


def read_json(builder: Builder) -> Reading:
    return _Reader(builder).read()


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def read(self) -> Reading:
        data = self._parse()
        if isinstance(data, list):
            shape = "list of edges or records"
            self._read_list(data)
        elif not isinstance(data, _Object):
            raise self._builder.error('JSON must map names to needs, as in {"app": ["ui"]}')
        elif _lists_nodes_and_edges(data):
            shape = "list of nodes and edges"
            self._read_nodes_and_edges(data)
        elif isinstance(data.get("name"), str) and isinstance(data.get("dependencies"), _Object):
            shape = "package with its dependencies"
            self._read_member(data["name"], data["dependencies"])
        else:
            shape = "map from each name to its needs"
            for name, needs in _unwrapped(data).members:
                self._read_member(name, needs)
        self._builder.point_out_misspellings(self._line_of)
        return self._builder.finish("json", f"Read as a JSON {shape}.")

    def _parse(self) -> object:
        depth = 0

        def checked(part: re.Match[str]) -> str:
            """Measures the nesting, and blanks the comments and last commas that people add."""
            nonlocal depth
            self._builder.step()
            depth += (part.lastgroup == "open") - (part.lastgroup == "close")
            if depth > MAX_NESTING:
                self._builder.line = line_at(part.string, part.start())
                self._builder.check_nesting(depth, "brackets")
            if part.lastgroup == "python":  # A dictionary pasted from a program.
                return f'"{part["python"]}"'
            return "\n" * part[0].count("\n") if part.lastgroup == "extra" else part[0]

        def object_of(members: list[tuple[str, Any]]) -> _Object:
            self._builder.step()
            return _Object(members)

        text = _STRUCTURE.sub(checked, self._builder.text)
        try:
            return json.loads(text, object_pairs_hook=object_of, parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            causes = (cause for start, cause in _CAUSES.items() if error.msg.startswith(start))
            cause = f"{next(causes, 'the JSON is damaged')} at column {error.colno}"
            raise LineError(error.lineno, cause) from None

    def _read_member(self, name: str, needs: object) -> None:
        name = self._name(name, name)
        self._builder.declare(name)
        if isinstance(needs, _Object):
            keys = [key for key in needs if means_needs(key)]
            # Either a record with a list of needs, or needs as keys: versions, or a deeper tree.
            for key in keys:
                self._read_member(name, needs[key])
            for needed, deeper in () if keys else needs.members:
                self._builder.link([name], [self._name(needed, name)])
                if isinstance(deeper, _Object | list):
                    self._read_member(needed, deeper)
        elif needs not in (None, ""):
            for need in needs if isinstance(needs, list) else [needs]:
                inner = self._read_record(need, name) if isinstance(need, _Object) else need
                self._builder.link([name], [self._name(inner, name)])

    def _read_list(self, entries: list[Any]) -> None:
        for entry in entries:
            if isinstance(entry, _Object) and not edge_ends(list(entry)):
                self._read_record(entry, "")
            else:
                needer, needed = self._ends(entry)
                self._builder.link([needer], [needed])

    def _read_record(self, record: _Object, near: str) -> str:
        preferred = [key for key in ("id", "key", "name") if key in record]
        key = next(iter(preferred or filter(means_name, record)), None)
        if key is None:
            raise self._error(near or next(iter(record), ""), 'a record has no "name" or "id"')
        value = record[key]
        name = (
            self._read_record(value, near) if isinstance(value, _Object) else self._name(value, key)
        )
        self._builder.declare(name)
        label = record.get("label", record.get("name"))
        if isinstance(label, str):
            self._builder.labels[name] = self._name(label, key)
        for key in filter(means_needs, record):
            self._read_member(name, record[key])
        return name

    def _read_nodes_and_edges(self, data: _Object) -> None:
        for node in data.get("nodes", []):
            if isinstance(node, _Object):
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
        if isinstance(edge, _Object) and (places := edge_ends(list(edge))):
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


def _lists_nodes_and_edges(data: _Object) -> bool:
    edges = data.get("edges", data.get("links"))
    if not isinstance(edges, list) or not isinstance(data.get("nodes", []), list):
        return False
    return not isinstance(edges[0], str) if edges else "nodes" in data


def _unwrapped(data: _Object) -> _Object:
    """The map inside `{"dependencies": {...}}` or `{"graph": {...}}`."""
    if len(data) == 1:
        [(key, inside)] = data.items()
        if isinstance(inside, _Object) and (key == "graph" or means_needs(key)):
            return inside
    return data
