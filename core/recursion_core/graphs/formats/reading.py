"""What every reader returns, and the builder that holds them all to the same limits."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from recursion_core.graphs.formats.misspellings import misspellings
from recursion_core.graphs.model.graph import Graph
from recursion_core.progress import Progress, paced
from recursion_core.text_files import LineError, on_line
from recursion_core.words import counted, quoted

MAX_NODES = 250_000
MAX_EDGES = 1_000_000  # As written, so an edge given twice counts twice.
MAX_NESTING = 100
MAX_NAME_LENGTH = 4_000
MOST_WARNINGS = 100

_STEPS_BETWEEN_REPORTS = 200


class LineWarning(Struct, frozen=True):
    """Something the user should know about a line. `str` gives the whole sentence."""

    line: int
    cause: str
    file: str = ""  # Set when the line is in one of a folder's files, not in the reading's text.

    def __str__(self) -> str:
        return on_line(self.line, self.cause, self.file)


class Reading(Struct, frozen=True):
    graph: Graph
    format: str
    text: str  # The decoded source; for a folder, its graph as rules.
    note: str  # Which reading was used.
    warnings: tuple[LineWarning, ...] = ()
    headings: tuple[str, ...] = ()  # A table's.
    columns: tuple[str, str] | None = None  # The headings read as the needer and the needed.
    # For each node, the line on which each of its needs was first written, in the same order.
    need_lines: Mapping[str, tuple[int, ...]] = {}


class Builder:
    """Collects nodes in the order of their first mention."""

    def __init__(self, text: str, progress: Progress) -> None:
        self.text = text
        self.progress = progress
        self.line = 1  # Where the reader is.
        self.labels: dict[str, str] = {}
        self._needs: dict[str, dict[str, int]] = {}  # With the line of each edge.
        self._first_lines: dict[str, int] = {}
        self._declared: set[str] = set()
        self._warnings: dict[LineWarning, None] = {}
        self._edges_written = 0
        self._steps = 0
        self._last_line = text.count("\n") + 1

    def step(self) -> None:
        """Call for each small piece of work, so that reading can be watched and cancelled."""
        self._steps += 1
        if not self._steps % _STEPS_BETWEEN_REPORTS:
            self.progress.report("Reading the graph", min(self.line / self._last_line, 1))

    def error(self, cause: str) -> LineError:
        return LineError(self.line, cause)

    def too_many(self, limit: int, what: str) -> LineError:
        return self.error(f"the graph passes the limit of {limit:,} {what}")

    def warn(self, cause: str, file: str = "") -> None:
        self._warnings[LineWarning(self.line, cause, file)] = None

    def warn_undirected(self, one: str, other: str) -> None:
        link = f"the link between {quoted(one)} and {quoted(other)}"
        self.warn(f"{link} has no direction, so it was left out")

    def check_nesting(self, depth: int, what: str) -> None:
        if depth > MAX_NESTING:
            raise self.error(f"{what} are nested deeper than the limit of {MAX_NESTING}")

    def mention(self, name: str) -> None:
        self.step()
        if name in self._needs:
            return
        if len(self._needs) == MAX_NODES:
            raise self.too_many(MAX_NODES, "nodes")
        if len(name) > MAX_NAME_LENGTH:
            raise self.error(f"{quoted(name)} passes the limit of {MAX_NAME_LENGTH:,} characters")
        self._needs[name] = {}
        self._first_lines[name] = self.line

    def has(self, name: str) -> bool:
        return name in self._needs

    def declare(self, name: str) -> None:
        self.mention(name)
        self._declared.add(name)

    def link(self, needers: Sequence[str], needs: Sequence[str], declares: bool = True) -> None:
        """Declare the needers, and let each need every one of `needs`, as written on `line`."""
        self.count_edges(len(needers) * len(needs))
        for name in needers:
            (self.declare if declares else self.mention)(name)
        for name in needs:
            self.mention(name)
        for name in needers:
            self.step()
            known = self._needs[name]
            for need in needs:
                known.setdefault(need, self.line)

    def count_edges(self, count: int) -> None:
        self._edges_written += count
        if self._edges_written > MAX_EDGES:
            raise self.too_many(MAX_EDGES, "edges")

    def point_out_misspellings(self, line_of: Callable[[str], int] | None = None) -> None:
        undeclared = [n for n in paced(self._needs, self.progress) if n not in self._declared]
        declared = [n for n in paced(self._needs, self.progress) if n in self._declared]
        slips = misspellings(undeclared, declared, self.progress)
        # In `test: tests` the two names differ on purpose, or the node would need itself.
        likely = ((name, meant) for name, meant in slips if name not in self._needs[meant])
        for count, (name, meant) in enumerate(likely):
            # Past the warnings that are shown, the line is not worth a search.
            self.line = (
                line_of(name) if line_of and count <= MOST_WARNINGS else self._first_lines[name]
            )
            self.warn(f"{quoted(name)} is never declared, and may be a slip for {quoted(meant)}")

    def finish(self, format: str, note: str) -> Reading:
        # Emptied on the way, since freeing them all at once would hold up a frame.
        needs, lines = {}, {}
        for name in paced(list(self._needs), self.progress):
            known = self._needs.pop(name)
            needs[name], lines[name] = tuple(known), tuple(known.values())
        labels = {
            name: label
            for name, label in self.labels.items()
            if name in needs and label not in ("", name)
        }
        warnings = list(self._warnings)
        if unshown := warnings[MOST_WARNINGS:]:
            cause = f"{counted(len(unshown), 'more warning')} not shown, the first of them here"
            warnings[MOST_WARNINGS:] = [LineWarning(unshown[0].line, cause, unshown[0].file)]
        graph = Graph(needs, labels)
        return Reading(graph, format, self.text, note, tuple(warnings), need_lines=lines)
