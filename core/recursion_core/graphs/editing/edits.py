"""Edits made on the drawing, carried into the text.

Typed rules change only where they must. Every result is read back, and if it is not the graph
that was asked for, or the text is in another format, the whole graph is written afresh as rules.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.graphs.editing.rule_editing import RuleText
from recursion_core.graphs.formats import FORMATS, Reading, read_text
from recursion_core.graphs.formats.writers import write_graph
from recursion_core.graphs.model.cycle_breaking import without
from recursion_core.graphs.model.graph import Edge, Graph
from recursion_core.progress import Progress, paced
from recursion_core.text_files import cleaned
from recursion_core.words import quoted

# The editor's text, or its reading when that took a file name, a format or chosen columns.
Source = str | Reading

_MOST_CHARACTERS_REREAD = 2_000_000  # Each edit in place reads the whole text again.


class Edit(Struct, frozen=True):
    text: str  # Always rules and arrows.
    graph: Graph
    note: str = ""  # Says so when the text had to be rewritten.

    @property
    def rewritten(self) -> bool:
        return bool(self.note)


def add_node(source: Source, name: str, progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    graph = reading.graph
    name = _new_name(graph, name)
    wanted = Graph({**graph.needs, name: ()}, graph.labels)
    return _edited(reading, wanted, lambda rules: rules.text, progress)


def rename_node(source: Source, old: str, new: str, progress: Progress | None = None) -> Edit:
    """The node loses its label, if it has one, so that the new name is what shows."""
    reading = _read(source, progress)
    graph = reading.graph
    _require(graph, old)
    name = old if new == old else _new_name(graph, new)
    rules = paced(graph.needs.items(), progress or Progress())

    def renamed(node: str) -> str:
        return name if node == old else node

    needs = {renamed(node): tuple(map(renamed, names)) for node, names in rules}
    wanted = Graph(needs, _labels_without(graph, old))
    return _edited(reading, wanted, lambda rules: rules.renamed(old, name), progress)


def delete_node(source: Source, name: str, progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    graph = reading.graph
    _require(graph, name)
    rules = paced(graph.needs.items(), progress or Progress())
    needs = {node: _without(names, name) for node, names in rules if node != name}
    wanted = Graph(needs, _labels_without(graph, name))
    return _edited(reading, wanted, lambda rules: rules.without_node(name), progress)


def add_edge(source: Source, needer: str, needed: str, progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    graph = reading.graph
    _require(graph, needer, needed)
    if needed in graph.needs[needer]:
        raise InputError(
            f"{quoted(graph.label(needer))} already needs {quoted(graph.label(needed))}."
        )
    wanted = Graph({**graph.needs, needer: (*graph.needs[needer], needed)}, graph.labels)
    return _edited(reading, wanted, lambda rules: rules.with_edge(needer, needed), progress)


def remove_edge(source: Source, needer: str, needed: str, progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    graph = reading.graph
    _require(graph, needer, needed)
    if needed not in graph.needs[needer]:
        raise InputError(
            f"{quoted(graph.label(needer))} does not need {quoted(graph.label(needed))}."
        )
    wanted = Graph({**graph.needs, needer: _without(graph.needs[needer], needed)}, graph.labels)
    return _edited(reading, wanted, lambda rules: rules.without_edge(needer, needed), progress)


def remove_edges(source: Source, edges: Sequence[Edge], progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    if len(edges) > 1 and len(edges) * len(reading.text) > _MOST_CHARACTERS_REREAD:
        return _rewritten(without(reading.graph, edges), "Many edges went", progress or Progress())
    edit = remove_edge(reading, *edges[0], progress)
    for edge in edges[1:]:
        later = remove_edge(edit.text, *edge, progress)
        edit = Edit(later.text, later.graph, edit.note or later.note)
    return edit


def flip_edges(source: Source, progress: Progress | None = None) -> Edit:
    reading = _read(source, progress)
    return _edited(reading, reading.graph.flipped(), RuleText.flipped, progress)


def _read(source: Source, progress: Progress | None) -> Reading:
    return read_text(source, progress=progress) if isinstance(source, str) else source


def _require(graph: Graph, *names: str) -> None:
    for name in names:
        if name not in graph.needs:
            raise InputError(f"The graph has no node called {quoted(name)}.")


def _new_name(graph: Graph, typed: str) -> str:
    name = cleaned(typed).strip()
    if not name:
        raise InputError("A node needs a name.")
    if name in graph.needs:
        raise InputError(f"There is already a node called {quoted(name)}.")
    return name


def _without(names: Iterable[str], unwanted: str) -> tuple[str, ...]:
    return tuple(name for name in names if name != unwanted)


def _labels_without(graph: Graph, node: str) -> dict[str, str]:
    return {name: label for name, label in graph.labels.items() if name != node}


def _edited(
    reading: Reading, wanted: Graph, change: Callable[[RuleText], str], progress: Progress | None
) -> Edit:
    progress = progress or Progress()
    cause = f"The text ({FORMATS[reading.format]}) cannot be edited in place"
    if reading.format in ("rules", "python"):
        cause = "This edit could not be made in place"
        with suppress(InputError):
            text = RuleText(reading.text, progress).changed(change, wanted.nodes)
            again = read_text(text, progress=progress)
            if again.format == "rules" and _are_alike(again.graph, wanted, progress):
                return Edit(text, again.graph)
    return _rewritten(wanted, cause, progress)


def _rewritten(graph: Graph, cause: str, progress: Progress) -> Edit:
    text = write_graph(graph, "rules", progress)
    note = f"{cause}, so the graph was rewritten as rules, without its comments."
    return Edit(text, read_text(text, format="rules", progress=progress).graph, note)


def _are_alike(one: Graph, other: Graph, progress: Progress) -> bool:
    if one.labels != other.labels or one.needs.keys() != other.needs.keys():
        return False
    return all(
        set(names) == set(other.needs[node]) for node, names in paced(one.needs.items(), progress)
    )
