"""Taking a suggested set of edges out of the text."""

from collections.abc import Sequence

from recursion_core.graphs.breaking import without
from recursion_core.graphs.editing import Edit, remove_edge
from recursion_core.graphs.graph import Edge
from recursion_core.graphs.readers import Reading
from recursion_core.graphs.writers import write_graph
from recursion_core.progress import Progress

_MOST_CHARACTERS_REREAD = 2_000_000  # Each edit in place reads the whole text again.


def remove_edges(edges: Sequence[Edge], reading: Reading, progress: Progress) -> Edit:
    if len(edges) > 1 and len(edges) * len(reading.text) > _MOST_CHARACTERS_REREAD:
        graph = without(reading.graph, edges)
        note = "So many edges went that the graph was rewritten as rules, without comments."
        return Edit(write_graph(graph, "rules", progress), graph, note)
    edit = remove_edge(reading, *edges[0], progress)
    for edge in edges[1:]:
        later = remove_edge(edit.text, *edge, progress)
        edit = Edit(later.text, later.graph, edit.note or later.note)
    return edit
