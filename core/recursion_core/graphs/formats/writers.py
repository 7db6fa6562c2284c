"""Writing a graph so that it reads back the same, whatever its names and labels hold."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import count

from recursion_core.errors import InputError
from recursion_core.graphs.formats.labels import exact_name_comment
from recursion_core.graphs.formats.rule_syntax import in_quotes, spelled, with_escapes
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress, paced
from recursion_core.words import quoted

# The usual ending of a file in each format that can be written.
ENDINGS = {"rules": ".txt", "dot": ".dot", "mermaid": ".mmd", "json": ".json"}

_MERMAID_NAME = re.compile(r"[0-9]+|[A-Za-z_][A-Za-z0-9_]*(?:[-./][A-Za-z0-9_]+)*")
_MERMAID_KEYWORD = re.compile(
    r"(?:end|graph|flowchart|subgraph|style|linkStyle|class|classDef|click|call|href|direction"
    r"|default|interpolate|accTitle|accDescr|_self|_blank|_parent|_top)\b|.*direction$"
)


def write_graph(graph: Graph, format: str, progress: Progress | None = None) -> str:
    writers = {"rules": _rules, "dot": _dot, "mermaid": _mermaid, "json": _json}
    if format not in writers:
        raise InputError(f"A graph is saved as text, DOT, Mermaid or JSON, not {quoted(format)}.")
    return "".join(line + "\n" for line in paced(writers[format](graph), progress or Progress()))


def _rules(graph: Graph) -> Iterator[str]:
    for node, needs in graph.needs.items():
        yield " ".join([f"{spelled(node)}:", *map(spelled, needs)])
    for node in graph.needs:
        if graph.label(node) != node:
            yield f"# {in_quotes(node)} is shown as {in_quotes(graph.label(node))}"


def _dot(graph: Graph) -> Iterator[str]:
    # DOT has no way to write a final backslash, and Graphviz keeps names with % for itself.
    def is_safe(name: str) -> bool:
        return name[:1] not in ("", "%") and with_escapes(name, "", "\\") == name

    def in_dot(text: str) -> str:
        return '"' + text.replace('"', '\\"') + '"'

    names = _identifiers(graph, is_safe)
    yield "digraph {"
    for node, name in names.items():
        if name != node:
            yield "  " + exact_name_comment("//", name, node)
        label = _escaped_label(graph.label(node), "&#{};", "&\\")
        yield f"  {in_dot(name)}" + (";" if label == name else f" [label={in_dot(label)}];")
    for needer, needed in graph.edges():
        yield f"  {in_dot(names[needer])} -> {in_dot(names[needed])};"
    yield "}"


def _mermaid(graph: Graph) -> Iterator[str]:
    def is_safe(name: str) -> bool:
        return bool(_MERMAID_NAME.fullmatch(name)) and not _MERMAID_KEYWORD.match(name)

    names = _identifiers(graph, is_safe)
    yield "flowchart TD"
    for node, name in names.items():
        if name != node:
            yield "  " + exact_name_comment("%%", name, node)
        label = _escaped_label(graph.label(node), "#{};", '"#&<>`%:\\$*')
        yield f"  {name}" if label == name else f'  {name}["{label or " "}"]'
    for needer, needed in graph.edges():
        yield f"  {names[needer]} --> {names[needed]}"


def _identifiers(graph: Graph, is_safe: Callable[[str], bool]) -> dict[str, str]:
    spare = (name for number in count(1) if (name := f"n{number}") not in graph.needs)
    return {node: node if is_safe(node) else next(spare) for node in graph.needs}


def _escaped_label(label: str, template: str, special: str) -> str:
    loose_spaces = label != label.strip() or "  " in label
    return with_escapes(label, template, special + " " * loose_spaces)


def _json(graph: Graph) -> Iterator[str]:
    labelled = any(graph.label(node) != node for node in graph.needs)
    yield "{"
    # A plain map has no room for labels, and one with these names would be misread.
    if labelled or "edges" in graph.needs or "links" in graph.needs:
        nodes = (f'{{"id": {_string(n)}, "label": {_string(graph.label(n))}}}' for n in graph.needs)
        yield '  "nodes": ['
        yield from _with_commas(nodes, "    ")
        yield '  ],\n  "edges": ['
        yield from _with_commas((_strings(edge) for edge in graph.edges()), "    ")
        yield "  ]"
    else:
        members = (f"{_string(node)}: {_strings(needs)}" for node, needs in graph.needs.items())
        yield from _with_commas(members, "  ")
    yield "}"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=with_escapes(text, "") != text)


def _strings(texts: tuple[str, ...]) -> str:
    return f"[{', '.join(map(_string, texts))}]"


def _with_commas(entries: Iterator[str], indent: str) -> Iterator[str]:
    previous = next(entries, None)
    for entry in entries:
        yield f"{indent}{previous},"
        previous = entry
    if previous is not None:
        yield indent + previous
