"""One undo history for the text and the drawing."""

from recursion_core.graphs.demos.graph_demo import GraphOptions
from recursion_desktop.workspace.history import History

_MOST_CHARACTERS_KEPT = 50_000_000
_NOTHING_YET = GraphOptions(text="")


def document_of(options: GraphOptions) -> GraphOptions:
    """The graph and where its nodes stand, without any question or view."""
    return GraphOptions(
        text=options.text, file_name=options.file_name, columns=options.columns, pins=options.pins
    )


class Documents(History[GraphOptions]):
    """A text may be huge, so the oldest are forgotten sooner than other states are."""

    def __init__(self) -> None:
        super().__init__(_NOTHING_YET)

    def add(self, state: GraphOptions, passing: bool = False) -> None:
        if self.current is _NOTHING_YET:
            self.amend(state)
        super().add(state, passing)
        while self._place > 1 and sum(len(s.text) for s in self._states) > _MOST_CHARACTERS_KEPT:
            del self._states[0]
            self._place -= 1
