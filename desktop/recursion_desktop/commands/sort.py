"""`recursion-lab sort`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from recursion_core.errors import InputError
from recursion_core.items.files import file_note
from recursion_core.items.reading import read_items
from recursion_core.items.splitting import in_quotes, joined_items
from recursion_core.items.writing import items_as_json
from recursion_core.sorting.measuring import measure
from recursion_core.words import counted
from recursion_core.workbooks import open_file
from recursion_desktop.commands.console import Console


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("items", nargs="*", metavar="ITEM", help="numbers, or words")
    parser.add_argument("--file", type=Path, help="a list, a CSV table or a workbook to sort")
    parser.add_argument("--sheet", help="the workbook's sheet: a name or a number")
    parser.add_argument("--column", help="the table's column to sort by: a heading or a number")


def run(args: Namespace, console: Console) -> int:
    if args.file and args.items:
        raise InputError("Give either items or --file, not both.")
    if args.sheet and not args.file:
        raise InputError("--sheet needs a workbook, given with --file.")
    text = _as_one_list(args.items)
    if args.file:
        decoded = open_file(args.file, args.sheet, console.progress)
        text = decoded.text
        if note := file_note(args.file, decoded):
            console.warn(note)
    items = read_items(text, args.column, limit=None, progress=console.progress)
    if items.note:
        console.warn(items.note)
    order, comparisons, calls, depth = measure(items.keys, console.progress)

    if any(items.details):
        lines = [f"{items.labels[place]}\t{items.details[place]}" for place in order]
    else:
        lines = [joined_items([items.labels[place] for place in order])]
    lines.append(f"{counted(comparisons, 'comparison')}, {counted(calls, 'call')}, {depth} deep")
    data = {"comparisons": comparisons, "calls": calls, "max_depth": depth}
    console.result({"sorted": items_as_json(items, order), **data}, "\n".join(lines))
    return 0


def _as_one_list(words: list[str]) -> str:
    """In `sort "New York" Oslo` the shell has taken the quotes that made one item of two words."""
    return " ".join(in_quotes(word) if " " in word and len(words) > 1 else word for word in words)
