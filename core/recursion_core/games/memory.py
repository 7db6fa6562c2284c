"""What a search has learnt about the positions that it has already seen."""

from math import inf


class Memory:
    """After a cut a search returns only a bound, so each position keeps a least and a most."""

    def __init__(self) -> None:
        self._bounds: dict[int, tuple[float, float]] = {}
        self._windows: dict[int, tuple[float, float]] = {}  # Of the searches under way.
        self.answer = 0.0

    def knows(self, position: int, alpha: float = -inf, beta: float = inf) -> bool:
        """Is enough known to spare a search between alpha and beta? If so, see `answer`."""
        if position in self._bounds:
            least, most = self._bounds[position]
            if least == most or least >= beta or most <= alpha:
                self.answer = least if least >= beta else most
                return True
        self._windows[position] = alpha, beta
        return False

    def keep(self, position: int, value: float) -> None:
        """Take down the result of the search that `knows` could not spare."""
        alpha, beta = self._windows.pop(position)
        least, most = self._bounds.get(position, (-inf, inf))
        self._bounds[position] = (
            value if value > alpha else least,
            value if value < beta else most,
        )


class NoMemory(Memory):
    def knows(self, position: int, alpha: float = -inf, beta: float = inf) -> bool:
        return False

    def keep(self, position: int, value: float) -> None:
        pass
