"""Verdicts in sentences: why a column was chosen, and what is wrong with another."""

from functools import reduce

from recursion_core.games.connect4.evaluation import explain
from recursion_core.games.connect4.position import (
    SIDES,
    Position,
    landing_row,
    owner,
    play,
    player_to_move,
    threats,
)
from recursion_core.games.connect4.verdicts import Verdicts
from recursion_core.games.search_tree import written
from recursion_core.words import counted, listed


class Reasons:
    def __init__(self, position: Position, verdicts: Verdicts, best: int) -> None:
        self.position, self.verdicts, self.best = position, verdicts, best
        side = player_to_move(position)
        self.mover, self.other = SIDES[side], SIDES[1 - side]
        self.safe = [column for column, verdict in verdicts.items() if verdict.kind != "loses"]

    def choice(self) -> str:
        """One sentence on why the best column is the best."""
        best, verdict = self.best, self.verdicts[self.best]
        plays = f"{self.mover} plays column {best}"
        if verdict.kind == "wins":
            return f"{plays}{self._win(best)}."
        if len(self.verdicts) == 1:
            return f"{plays}, the only one with room."
        if len(dangers := threats(self.position)) > 1:
            return f"{plays}, but cannot stop four in a row in both {_named(dangers[:2])}."
        if dangers == [best]:
            blocks = (
                f"{self.mover} blocks column {best}, where {self.other} would make four in a row"
            )
            return f"{blocks}, but still {verdict.outcome}." if verdict.moves else f"{blocks}."
        if verdict.moves:
            return f"{plays}, which {verdict.outcome}: no column holds out longer."
        if self.safe == [best]:
            return f"{plays}, the only safe move: every other column loses."
        if verdict.kind == "draws":
            return f"{plays}, which draws: no column wins against best play."
        among = f"of the safe columns, {_named(self.safe)}, " * (len(self.safe) <= 3)
        among *= len(self.safe) < len(self.verdicts)
        return f"{plays}: {among}{self._best_estimate()}."

    def column(self, column: int) -> str:
        """What the line that starts with a column shows."""
        verdict, best = self.verdicts[column], self.verdicts[self.best]
        if verdict.kind == "loses":
            return f"Column {column} loses: {self._refutation(column)}. {self._way_out()}".strip()
        if verdict.kind == "wins":
            slower = f" Column {self.best} wins sooner." * (verdict.value < best.value)
            return f"Column {column} wins: {self.mover} plays it{self._win(column)}.{slower}"
        if verdict.kind == "draws":
            return f"Column {column} draws: with best play the board fills up."
        estimate = f"this line ends on an estimate of {written(verdict.value)}"
        if column == self.best:
            return f"Column {column} is the best so far: no forced win shows, and {estimate}."
        if best.kind == "wins":
            rank = f"while column {self.best} wins"
        elif verdict.value == best.value:
            rank = f"the same as column {self.best}, which was tried first"
        else:
            rank = f"below column {self.best}’s {written(best.value)}"
        return f"Column {column} is safe so far, but {estimate}, {rank}."

    def _win(self, column: int) -> str:
        """Follows "Red plays column 4"."""
        moves = self.verdicts[column].moves or 0
        if moves == 1:
            return " and makes four in a row"
        made = threats(play(self.position, column))
        if len(made) > 1:
            return f" and sets a double threat: {self.other} cannot block both {_named(made[:2])}"
        if made and moves == 2:
            return f" and sets a double threat in column {made[0]}, one above the other"
        return f" and wins in {counted(moves, 'move')}, whatever {self.other} does"

    def _refutation(self, column: int) -> str:
        verdict, other = self.verdicts[column], self.other
        reply = verdict.line[1]
        if verdict.moves == 1 and reply == column:
            return f"{other} plays on top of it and makes four in a row"
        if verdict.moves == 1:
            return f"it leaves column {reply} open, and {other} makes four in a row there"
        after = reduce(play, verdict.line[:2], self.position)
        made = threats(after)
        if _is_open_three(after, made):
            return f"{other} makes three with both ends open"
        if len(made) > 1:
            return f"{other} plays {reply} and threatens four in both {_named(made[:2])}"
        if made and verdict.moves == 2:
            return f"{other} plays {reply}, forces a block in {made[0]} and wins on top of it"
        return f"{other} plays {reply} and forces four in a row in {verdict.moves} moves"

    def _way_out(self) -> str:
        if not self.safe:
            return "No column is safe."
        if len(self.safe) > 3:
            return ""
        return f"Only {_named(self.safe)} {'is' if len(self.safe) == 1 else 'are'} safe."

    def _best_estimate(self) -> str:
        """Against the next best, by the term that differs most at the ends of their lines."""
        rivals = [column for column in self.safe if column != self.best]
        rival = max(rivals, key=lambda column: self.verdicts[column].value)
        value, next_value = (self.verdicts[column].value for column in (self.best, rival))
        if value == next_value:
            return f"it ties with {rival} for the best estimate, {written(value)}, and came first"
        ours, rivals_terms = self._terms(self.best), self._terms(rival)
        term = max(ours, key=lambda name: ours[name] - rivals_terms[name])
        return f"its estimate, {written(value)}, is best, with {term} than after column {rival}"

    def _terms(self, column: int) -> dict[str, int]:
        """The parts of a column's estimate, each named by what it means for it to be higher."""
        line = self.verdicts[column].line
        sides = explain(reduce(play, line, self.position))
        mine, theirs = sides if len(line) % 2 else sides[::-1]
        gains = {f"more {name.lower()}": n * points for name, n, points in mine.terms}
        return gains | {
            f"fewer {name.lower()} for {self.other}": -n * points
            for name, n, points in theirs.terms
        }


def _named(columns: list[int]) -> str:
    return listed([str(column) for column in columns])


def _is_open_three(position: Position, threatened: list[int]) -> bool:
    """Two threats lie four apart in one row, with the same three discs between them."""
    if len(threatened) != 2 or threatened[1] - threatened[0] != 4:
        return False
    row, other_row = (landing_row(position, column) for column in threatened)
    between = range(threatened[0] + 1, threatened[1])
    player = 1 - player_to_move(position)
    return row == other_row and all(owner(position, c, row or 0) == player for c in between)
