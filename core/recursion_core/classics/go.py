"""Enough of the rules of Go to repeat a position: capture and suicide. Ko is left to the demo."""

import re
from collections.abc import Iterator
from math import isqrt

from msgspec import Struct

from recursion_core.errors import InputError
from recursion_core.words import counted, quoted

BLACK, WHITE, EMPTY = "X", "O", "."
NAMES = {BLACK: "Black", WHITE: "White"}
SIZES = range(2, 10)
COLUMNS = "ABCDEFGHJ"  # Go has no column I.

Move = int | None  # A point, counted in reading order, or a pass.

_STONES = str.maketrans("xbBowW+-_", "XXXOOO...")


class Position(Struct, frozen=True):
    """Two positions are the same when their stones and the player to move are."""

    stones: str  # Row by row from the top.
    to_move: str = BLACK

    @property
    def size(self) -> int:
        return isqrt(len(self.stones))

    @property
    def text(self) -> str:
        return "/".join(re.findall("." * self.size, self.stones))

    def play(self, move: Move) -> "Position":
        """Place a stone and remove the opponent's groups that it leaves without liberties."""
        opponent = WHITE if self.to_move == BLACK else BLACK
        if move is None:
            return Position(self.stones, opponent)
        if self.stones[move] != EMPTY:
            raise InputError(f"{self.name_of(move)} is already taken.")
        after = self.with_stone(move, self.to_move)
        for point in self._neighbours(move):
            if after.stones[point] == opponent:
                for captured in after.surrounded(point):
                    after = after.with_stone(captured, EMPTY)
        if after.surrounded(move):
            name = NAMES[self.to_move]
            raise InputError(
                f"{self.name_of(move)} is suicide: {name} would have no liberty there."
            )
        return Position(after.stones, opponent)

    def with_stone(self, point: int, stone: str) -> "Position":
        return Position(self.stones[:point] + stone + self.stones[point + 1 :], self.to_move)

    def surrounded(self, point: int) -> list[int]:
        """The group at a point if it has no liberty, otherwise nothing."""
        group = [point]
        for member in group:
            for other in self._neighbours(member):
                if self.stones[other] == EMPTY:
                    return []
                if self.stones[other] == self.stones[point] and other not in group:
                    group.append(other)
        return group

    def lost_by(self, after: "Position") -> list[int]:
        """The stones that are here, and gone in a later position."""
        pairs = enumerate(zip(self.stones, after.stones, strict=True))
        return [point for point, (old, new) in pairs if old != EMPTY and new == EMPTY]

    def name_of(self, move: Move) -> str:
        if move is None:
            return "pass"
        row, column = divmod(move, self.size)
        return f"{COLUMNS[column]}{self.size - row}"

    def _neighbours(self, point: int) -> Iterator[int]:
        size = self.size
        row, column = divmod(point, size)
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= r < size and 0 <= c < size:
                yield r * size + c


def read_position(text: str, to_move: str) -> Position:
    """Rows from the top, parted by slashes: X is black, O is white and a dot is empty."""
    rows = [row for row in re.split("[/\n]", re.sub("[ \t\r]", "", text)) if row]
    if len(rows) not in SIZES:
        has = counted(len(rows), "row")
        raise InputError(f"The board has {has}, and needs from {SIZES[0]} to {SIZES[-1]}.")
    for number, row in enumerate(rows, start=1):
        if stray := re.search("[^XO.]", row.translate(_STONES)):
            raise InputError(
                f"{quoted(stray[0])} in row {number} of the board is not X, O or a dot."
            )
        if len(row) != len(rows):
            has = counted(len(row), "point")
            raise InputError(f"Row {number} has {has}, but the board is {len(rows)} rows high.")
    position = Position("".join(rows).translate(_STONES), to_move)
    for point, stone in enumerate(position.stones):
        if stone != EMPTY and position.surrounded(point):
            where = position.name_of(point)
            raise InputError(f"The board is impossible: the group at {where} has no liberty.")
    return position


def read_moves(text: str, position: Position) -> list[Move]:
    """Points such as C3, or pass. Whether they are legal is not checked here."""
    points = {position.name_of(point): point for point in range(len(position.stones))}
    moves: list[Move] = []
    for number, word in enumerate(re.findall(r"[^\s,;]+", text), start=1):
        if word.upper() not in (*points, "PASS"):
            last = position.name_of(position.size - 1)
            raise InputError(
                f"Move {number}, {quoted(word)}, is not pass or a point from A1 to {last}."
            )
        moves.append(points.get(word.upper()))
    return moves
