"""One undo history for the text and the drawing."""

from collections import deque

from recursion_core.graphs.graph_demo import GraphOptions

_MOST_UNDOS = 200
_MOST_CHARACTERS_KEPT = 50_000_000


def document_of(options: GraphOptions) -> GraphOptions:
    """The graph and where its nodes stand, without any question or view."""
    return GraphOptions(
        text=options.text, file_name=options.file_name, columns=options.columns, pins=options.pins
    )


class History:
    def __init__(self) -> None:
        self._done: deque[GraphOptions] = deque(maxlen=_MOST_UNDOS + 1)
        self._undone: list[GraphOptions] = []

    @property
    def current(self) -> GraphOptions:
        return self._done[-1] if self._done else GraphOptions(text="")

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, document: GraphOptions) -> None:
        if self._done and document == self.current:
            return
        self._done.append(document)
        self._undone.clear()
        while len(self._done) > 2 and sum(len(d.text) for d in self._done) > _MOST_CHARACTERS_KEPT:
            self._done.popleft()

    def undo(self) -> None:
        self._undone.append(self._done.pop())

    def redo(self) -> None:
        self._done.append(self._undone.pop())
