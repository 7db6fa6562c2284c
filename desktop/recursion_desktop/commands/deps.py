"""`recursion-lab deps`: a graph's order and cycles. Like tsort, it exits with 1 on a cycle."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.graphs.formats import FORMATS, Reading, read_decoded, read_path
from recursion_core.graphs.formats.origins import Origins, is_of_imports
from recursion_core.graphs.formats.rule_syntax import in_quotes
from recursion_core.graphs.model import queries
from recursion_core.graphs.model.cycles import Analysis, analyse
from recursion_core.graphs.model.graph import Graph
from recursion_core.text_files import read_stream
from recursion_core.words import counted, isolated
from recursion_core.workbooks import open_bytes
from recursion_desktop.commands.console import Console

_HAS_CYCLE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="a file, a folder of Python source, or - for standard input")
    add("--format", metavar="F", help=f"one of {', '.join(FORMATS)} (default: told from the file)")
    add("--flip", action="store_true", help="reverse every edge")
    add("--only", nargs="+", action="extend", metavar="NODE", help="just these and what they need")
    add("--changed", nargs="+", action="extend", metavar="NODE", help="say what must be rebuilt")
    add(
        "--columns",
        nargs=2,
        metavar=("NAME", "NEEDS"),
        help="the two columns of a table, by heading or by number from 1",
    )
    add("--sheet", help="a workbook's sheet, by name or by number from 1 (default: the first)")
    add(
        "--hidden-imports",
        action="store_true",
        help="count Python imports in functions, under TYPE_CHECKING and in __main__ blocks",
    )


def run(args: argparse.Namespace, console: Console) -> int:
    reading = _read(args, console)
    whole = reading.graph.flipped() if args.flip else reading.graph
    graph = queries.only(whole, args.only, console.progress) if args.only else whole
    analysis = analyse(graph, console.progress)
    rebuild = None
    if args.changed:
        # A changed node that --only left out is no mistake; it just rebuilds nothing here.
        changed = [node for node in queries.require(whole, args.changed) if node in graph.needs]
        rebuild = queries.rebuild(graph, changed, console.progress)
    for warning in reading.warnings:
        console.warn(str(warning))
    data = {
        "nodes": graph.nodes,
        "edges": list(graph.edges()),
        "cycles": [{"members": group.members, "path": group.path} for group in analysis.cycles],
        "order": analysis.order,
        **({} if rebuild is None else {"rebuild": rebuild}),
        "labels": dict(graph.labels),
        "format": reading.format,
        "note": reading.note + (" Every edge was then flipped." if args.flip else ""),
    }
    imports = Origins(reading, "") if is_of_imports(reading) and not args.flip else None
    report = () if console.json else _report(graph, analysis, rebuild, imports)
    lines = str(data["note"]), *report
    console.result(data, "\n".join(lines))
    return _HAS_CYCLE if analysis.cycles else 0


def _read(args: argparse.Namespace, console: Console) -> Reading:
    options = {"format": args.format, "columns": args.columns, "progress": console.progress}
    if args.path == "-":
        source = "Standard input"
        decoded = open_bytes(
            read_stream(sys.stdin.buffer, source), source, args.sheet, console.progress
        )
        reading = read_decoded(decoded, "", **options)
    else:
        source = args.path
        reading = read_path(
            Path(source), sheet=args.sheet, hidden_imports=args.hidden_imports, **options
        )
    if args.columns and not reading.columns:
        raise InputError(f"--columns needs a table, but {source} was read as {reading.format}.")
    if args.sheet and reading.format == "python":
        raise InputError(f"--sheet needs a workbook, not {source}.")
    if args.hidden_imports and reading.format != "python":
        raise InputError(f"--hidden-imports needs a folder of Python source, not {source}.")
    if not reading.graph.needs:
        why = f" ({str(reading.warnings[0]).rstrip('.')})" if reading.warnings else ""
        raise InputError(f"{source} holds no nodes{why}.")
    return reading


def _report(
    graph: Graph, analysis: Analysis, rebuild: list[str] | None, imports: Origins | None
) -> Iterator[str]:
    edges = list(graph.edges())
    size = f"{counted(len(graph.needs), 'node')} and {counted(len(edges), 'edge')}"
    yield size + (f"; for example, {_names(edges[0], ' needs ')}." if edges else ".")
    yield f"\n{counted(len(analysis.cycles), 'cyclic group')}:" if analysis.cycles else "No cycles."
    for cycle in analysis.cycles:
        larger = len(cycle.members) >= len(cycle.path)
        yield "  " + _names(cycle.path, " -> ") + (f"  (among {_names(cycle.members)})" * larger)
        if imports:
            yield from (f"    {found}" for found in map(imports.of, pairwise(cycle.path)) if found)
    if imports and analysis.cycles:
        yield "A cycle of imports may still run: it fails if a name is used before it is defined."
    yield "\nOrder, needed ones first:"
    for group in analysis.order:
        yield "  " + _names(group) + "  (cycle)" * (group[0] in analysis.cycle_of)
    if rebuild is not None:
        yield "\nRebuild, in this order:" if rebuild else "\nNothing needs rebuilding."
        yield from ("  " + _names([node]) for node in rebuild)


def _names(nodes: Sequence[str], between: str = ", ") -> str:
    plain = (n if n.strip() and n.isprintable() and "," not in n else in_quotes(n) for n in nodes)
    return between.join(map(isolated, plain) if len(nodes) > 1 else plain)
