"""A folder printed with indents: pre-order, with any number of children."""

from recursion_core.classics.folders import Entry


def outline(entry: Entry, depth: int, out: list[str]) -> None:
    line = "  " * depth + entry.name
    out.append(line)  # step: print
    for child in entry.children:
        outline(child, depth + 1, out)
