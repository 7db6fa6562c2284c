"""The search as a tree of boards, one a call, and what is known of each by a step."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from recursion_core.progress import Progress, paced
from recursion_core.queens.board import Square
from recursion_core.queens.demo import QueensDemo
from recursion_core.queens.position import QUEENS
from recursion_core.queens.rules import is_solution
from recursion_core.tracing import Call, Recording, Snapshot
from recursion_core.words import counted


class SearchTree:
    def __init__(self, recording: Recording[QueensDemo], progress: Progress) -> None:
        self.demo, self.trace = demo, trace = recording.demo, recording.trace
        self.root = Call(trace, 0)
        # The steps at which a branch ends, in each of three ways.
        self._dead_ends, self._solutions, self._wrong = array("i"), array("i"), array("i")
        for step in paced(trace.steps("exhausted"), progress):
            if not trace[step].call.calls_inside():
                self._dead_ends.append(step)
        for step, rows in zip(paced(demo.solution_steps, progress), demo.solutions, strict=True):
            (self._solutions if is_solution(rows) else self._wrong).append(step)

    def describe(self, now: Snapshot) -> str:
        boards = counted(now.count("call"), "board")
        dead_ends = counted(self.dead_ends(self.root, now), "dead end")
        solutions = counted(self.solutions(self.root, now), "solution")
        return f"A search tree of {boards} so far, with {dead_ends} and {solutions}."

    def queens(self, call: Call) -> tuple[Square, ...]:
        """As the call found them."""
        queens: tuple[Square, ...] = self.trace[call.first][QUEENS]
        return queens

    def children(self, call: Call, now: Snapshot) -> list[Call]:
        return self.trace.siblings(call.index + 1, min(call.last, now.index + 1))

    def path(self, now: Snapshot) -> list[Call]:
        """From the root to the running call, or to the solution that the search ended with."""
        over = not now.has_call or not self.demo.finds_all
        found = now.latest("solution") if over else None
        call: Call | None = found.call if found else now.call if now.has_call else self.root
        path = []
        while call:
            path.append(call)
            call = call.parent
        return path[::-1]

    def refusals(self, call: Call, now: Snapshot) -> int:
        """How many squares of its own column have failed their test."""
        tests, stop = self.trace.steps("test"), min(call.last, now.index)
        place, count = bisect_left(tests, call.first), 0
        while place < len(tests) and tests[place] <= stop:
            inner = Call(self.trace, self.trace.step_call[tests[place]])
            if inner == call:
                count, place = count + (not self.trace.value_at(tests[place])), place + 1
            else:
                place = bisect_right(tests, inner.last)
        return count

    # Each counts the ends of branches at a call or below it.

    def dead_ends(self, call: Call, now: Snapshot) -> int:
        return _within(self._dead_ends, call, now)

    def solutions(self, call: Call, now: Snapshot) -> int:
        return _within(self._solutions, call, now)

    def wrong_answers(self, call: Call, now: Snapshot) -> int:
        return _within(self._wrong, call, now)


def _within(steps: Sequence[int], call: Call, now: Snapshot) -> int:
    return max(0, bisect_right(steps, min(call.last, now.index)) - bisect_left(steps, call.first))
