"""The board, beside its positions as a graph in which a repetition closes a cycle."""

import math
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from recursion_core.classics.go import EMPTY, NAMES, Position
from recursion_core.classics.go_repetition import GoRepetitionDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Snapshot, Tone
from recursion_desktop.drawing.canvas import (
    Align,
    Canvas,
    between,
    centred,
    cut_left,
    cut_top,
    inset,
)
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.stamps import stamp
from recursion_desktop.drawing.text import LEGIBLE, SMALLEST
from recursion_desktop.stages.classics.go_board import (
    paint_board,
    paint_changes,
    paint_coordinates,
    paint_stone,
    paint_tile,
    point_at,
    stone_colours,
)
from recursion_desktop.stages.classics.stage import ClassicStage

_MOST_IN_COLUMNS = 6  # More positions than this stand in a ring.
_LEAST_THUMBNAIL = 44  # Smaller positions are drawn as their numbers.


class PositionsStage(ClassicStage[GoRepetitionDemo]):
    """A point of the board is a spot with the key `("point", point)`."""

    name = "positions"
    least_size = (480, 380)
    max_zoom = 4.0

    def prepare(self, progress: Progress) -> None:
        self._checks = self.trace.steps("check")
        # The points that have changed, after each number of moves.
        self._changed = [frozenset[int]()]
        for before, after in pairwise(self.demo.history[: len(self.trace.steps("play")) + 1]):
            pairs = enumerate(zip(before.stones, after.stones, strict=True))
            self._changed.append(self._changed[-1] | {at for at, (a, b) in pairs if a != b})
        self._numbers = [self.demo.numbers[position] for position in self.demo.history]
        self._ring = _ring(max(4, len(set(self._numbers[: len(self._checks) + 1]))))

    def describe(self, now: Snapshot) -> str:
        demo = self.demo
        board = demo.history[demo.standing(now)]
        walk = " → ".join(map(str, self._walk(now)))
        return f"The board is {board.text}, {NAMES[board.to_move]} to play. Positions: {walk}."

    def paint_picture(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        game, graph = cut_left(area, min(area.width() * 0.44, area.height() - 70))
        self._paint_game(canvas, game, now, t)
        ring, key = cut_top(graph.adjusted(26, 14, -10, 0), graph.height() - 60)
        self._paint_graph(canvas, ring, now, t)
        self._paint_key(
            canvas, QRectF(area.left() + 10, key.top() + 20, area.width() - 20, 40), now
        )

    def _walk(self, now: Snapshot) -> list[int]:
        """The number of each position reached so far, in turn."""
        return self._numbers[: now.count("check") + 1]

    def _cycle(self, now: Snapshot) -> list[int]:
        """The latest stretch of play from a position to its return, both included."""
        walk = self._walk(now)
        end = max((n for n, number in enumerate(walk) if number in walk[:n]), default=0)
        start = max((n for n in range(end) if walk[n] == walk[end]), default=0)
        return walk[start : end + 1]

    def _paint_key(self, canvas: Canvas, area: QRectF, now: Snapshot) -> None:
        theme, y = canvas.theme, area.center().y()
        canvas.box(centred(QPointF(area.left(), y), 14, 14), None, theme.active, 3.5, radius=3)
        at = QPointF(area.left() + 14, y)
        at += QPointF(canvas.text("remembered", at, LEGIBLE, theme.finished, align=Align.LEFT), 0)
        paint_tile(canvas, at + QPointF(24, 0), 18)
        text = "points that change"
        canvas.text(text, at + QPointF(40, 0), LEGIBLE, theme.finished, align=Align.LEFT)
        if length := len(self._cycle(now)) - 1:
            canvas.tag(f"cycle of {length}", QPointF(area.right() - 44, y), LEGIBLE, theme.conflict)

    def _paint_game(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo, theme, played = self.demo, canvas.theme, self.demo.standing(now)
        board, side = demo.history[played], area.width() - 20
        rect = centred(area.center() + QPointF(10, 6), side, side)
        pitch, last = side / board.size, demo.moves[played - 1] if played else None
        arriving = now.kind == "play" and last is not None
        still = board.with_stone(last, EMPTY) if arriving and last is not None else board
        paint_board(canvas, rect, still, self._changed[now.count("play")])
        paint_coordinates(canvas, rect, board.size)
        if last is not None:
            at, stone = point_at(rect, board.size, last), board.stones[last]
            if arriving:
                with canvas.faded(t):
                    paint_stone(canvas, at, pitch * (1.5 - 0.5 * t), stone)
            size = min(24, pitch * (0.55 if played < 100 else 0.4))
            canvas.text(str(played), at, size, stone_colours(theme, stone)[1], bold=True)
        if now.kind in ("play", "check"):
            before = demo.history[played - 1]
            for point in before.lost_by(board):
                at = point_at(rect, board.size, point)
                canvas.disc(at, pitch * 0.42, None, stone_colours(theme, "O")[1], 1.5, dashed=True)
                with canvas.faded(1 - t if arriving else 0):
                    paint_stone(canvas, at, pitch, before.stones[point])
        if now.count("repeat") and (stopped := demo.moves[played]) is not None:
            at, arm = point_at(rect, board.size, stopped), pitch * 0.2
            canvas.disc(at, pitch * 0.4, theme.conflict)
            for way in (QPointF(arm, arm), QPointF(arm, -arm)):
                canvas.line(at - way, at + way, theme.card, pitch * 0.09)
        for point in range(len(board.stones)):
            square = centred(point_at(rect, board.size, point), pitch, pitch)
            canvas.spot(square, ("point", point), board.name_of(point))
        at = QPointF(rect.left() + 11, rect.top() - 22)
        paint_stone(canvas, at, 22, board.to_move)
        canvas.disc(at, 10, None, theme.text)
        canvas.text(
            f"{NAMES[board.to_move]} to play", at + QPointF(18, 0), 18, bold=True, align=Align.LEFT
        )

    def _places(self, area: QRectF) -> tuple[list[QPointF], float]:
        """Where each position goes, clockwise round a ring, and how large it is."""
        gaps = {(abs(b[0] - a[0]), abs(b[1] - a[1])) for a, b in pairwise(self._ring)}
        side = 150.0
        while True:
            across, down = (area.width() - side) / 2, (area.height() - side) / 2
            nearest = min(max(across * x, down * y) for x, y in gaps)
            if nearest >= side * 1.36 or side < 5:
                return [area.center() + QPointF(across * x, down * y) for x, y in self._ring], side
            side = min(side * 0.95, max(nearest, side / 2))

    def _paint_graph(self, canvas: Canvas, area: QRectF, now: Snapshot, t: float) -> None:
        demo, walk, (places, side) = self.demo, self._walk(now), self._places(area)
        moves, cycle = list(pairwise(walk)), set(pairwise(self._cycle(now)))
        fresh = t if now.kind == "check" else 1
        for edge in dict.fromkeys(moves):
            grown = fresh if moves.index(edge) == len(moves) - 1 else 1
            ends = places[edge[0]], places[edge[1]]
            _paint_move(canvas, *ends, side, edge in cycle, edge[::-1] in moves, grown)
        remembered, current = demo.remembered(now), walk[min(demo.standing(now), len(moves))]
        for number in dict.fromkeys(walk):
            rect, first = centred(places[number], side, side), walk.index(number)
            position, tone = demo.history[first], Tone.LOOKING if number == current else Tone.PLAIN
            with canvas.faded(fresh if first == len(moves) else 1):
                held = position in remembered
                self._paint_position(canvas, rect, position, tone, held, now)
            tip = f"Position {number}, {NAMES[position.to_move]} to play"
            canvas.spot(rect, GoTo(self._checks[first - 1] if first else 0), tip)

    def _paint_position(
        self,
        canvas: Canvas,
        rect: QRectF,
        position: Position,
        tone: Tone,
        held: bool,
        now: Snapshot,
    ) -> None:
        theme, side, number = canvas.theme, rect.width(), self.demo.numbers[position]
        if side < SMALLEST:
            colour = theme.active if held and tone is Tone.PLAIN else theme.colour(tone)
            canvas.painter.fillRect(rect, colour)
            return
        if held:
            # It stands off the board, which in the dark theme is as pale as the frame.
            reach = min(5.5, side / 8)
            canvas.box(inset(rect, -reach), theme.active, radius=min(9, side / 6))
            canvas.box(inset(rect, -reach * 0.35), theme.card, radius=min(6, side / 9))
        if side < _LEAST_THUMBNAIL:
            canvas.cell(rect, str(number), tone)
            return
        points, changed = self._changed[-1], self._changed[now.count("play")]
        paint = partial(paint_changes, position=position, points=points, changed=changed)
        stamp(canvas, rect, ("go", position.stones, points, changed), paint)
        # Labels stand on the outer corners, clear of the arrows.
        x, y = self._ring[number]
        out = QPointF(math.copysign(side / 2, x), side / 2 if y > 0.01 else -side / 2)
        canvas.cell(centred(rect.center() + out, 26, 24), str(number), tone, LEGIBLE)
        if None in self.demo.moves:  # A pass leaves the same stones, with the other player to move.
            canvas.tag(NAMES[position.to_move][0], rect.center() - out, LEGIBLE, theme.text)
        if (times := self._walk(now).count(number)) > 1:
            at = rect.center() + QPointF(out.x(), -out.y())
            canvas.tag(f"×{times}", at, LEGIBLE, theme.conflict)


def _ring(count: int) -> list[tuple[float, float]]:
    """Places for that many positions, clockwise, from −1 to 1 each way."""
    if count > _MOST_IN_COLUMNS:
        angles = (math.tau * place / count for place in range(count))
        return [(math.sin(angle), -math.cos(angle)) for angle in angles]
    rows = (-1.0, 0.0, 1.0) if count > 4 else (-0.65, 0.65)
    return [(-1, rows[0]), *((1, y) for y in rows), *((-1, y) for y in rows[:0:-1])]


def _paint_move(
    canvas: Canvas,
    start: QPointF,
    end: QPointF,
    side: float,
    on_cycle: bool,
    two_way: bool,
    t: float,
) -> None:
    way = end - start
    way /= max(abs(way.x()), abs(way.y()), 1e-9)  # Scaled to reach the edge of a square.
    aside = QPointF(way.y(), -way.x()) * (side / 7 if two_way else 0)
    clear = way * (side / 2 + min(7, side / 9))
    start, end = start + clear + aside, end - clear + aside
    tip, head = between(start, end, max(t, 0.05)), min(13, side / 3)
    colour = canvas.theme.conflict if on_cycle else canvas.theme.finished
    canvas.line(start, tip - way * (head / 2), colour, min(side / 8, 4.5 if on_cycle else 1.8))
    canvas.arrowhead(tip, tip - way, colour, head if on_cycle else head * 0.8)
