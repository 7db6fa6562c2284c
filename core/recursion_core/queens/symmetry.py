"""Solutions that are turns or mirror images of one another form a family."""

from bisect import bisect_left
from collections.abc import Iterable

from recursion_core.progress import Progress, paced
from recursion_core.queens.board import Solution


def images(solution: Solution) -> set[Solution]:
    """The whole family: eight solutions, or fewer if this one is itself symmetric."""
    last = len(solution) - 1
    transposed = tuple(sorted(range(len(solution)), key=solution.__getitem__))
    mirrored = [solution, solution[::-1], transposed, transposed[::-1]]
    return {*mirrored, *(tuple(last - row for row in image) for image in mirrored)}


class Families:
    """Solutions sorted into families. Both are numbered from 0, in the order found."""

    def __init__(self, solutions: Iterable[Solution], progress: Progress) -> None:
        self.members: list[list[int]] = []
        self.founders: list[int] = []  # Each family's first member.
        self.family_of: list[int] = []
        self._numbers: dict[Solution, int] = {}
        for solution in paced(solutions, progress):
            self._add(solution)

    def _add(self, solution: Solution) -> None:
        family = self._numbers.setdefault(min(images(solution)), len(self.members))
        if family == len(self.members):
            self.members.append([])
            self.founders.append(len(self.family_of))
        self.members[family].append(len(self.family_of))
        self.family_of.append(family)

    def among_first(self, solutions: int) -> int:
        """How many families the first so many solutions belong to."""
        return bisect_left(self.founders, solutions)
