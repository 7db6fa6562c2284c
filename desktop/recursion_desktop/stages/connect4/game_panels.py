"""What stands beside and above the board in a game."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from recursion_core.games.connect4.game_demo import GameDemo
from recursion_core.games.connect4.opponents import Decision, Score
from recursion_core.games.connect4.position import (
    COLUMNS,
    SIDES,
    Position,
    has_won,
    is_over,
    play,
    player_to_move,
)
from recursion_core.games.live import HUMAN
from recursion_core.tracing import Tone
from recursion_core.words import counted
from recursion_desktop.drawing.canvas import Align, Canvas, centred, inset
from recursion_desktop.drawing.fitting import squeezed
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import LEGIBLE, fitting_size, spaced
from recursion_desktop.stages.connect4.board import Board, paint_disc, stamp_disc, top_cell

HEADING = 30
_MOVES_A_ROW = 6
_LOWEST_ROW = 22
_LINE_ON_BOARD = 7  # Any more would bury the position.


def paint_subheading(canvas: Canvas, rect: QRectF, text: str) -> QRectF:
    """Returns the room that is left below it."""
    at = QPointF(rect.left(), rect.top() + HEADING * 0.42)
    canvas.text(text, at, 17, bold=True, align=Align.LEFT, width=rect.width())
    return rect.adjusted(0, HEADING, 0, 0)


def paint_players(canvas: Canvas, rect: QRectF, demo: GameDemo, position: Position) -> None:
    theme, height = canvas.theme, rect.height() / 2
    for side, player in enumerate(demo.options.players):
        card = QRectF(rect.left(), rect.top() + side * height, rect.width(), height - 6)
        is_next = side == player_to_move(position)
        if has_won(position):
            status, colour = ("", None) if is_next else ("wins", theme.done)
        elif is_over(position):
            status, colour = "draws", theme.finished
        else:
            status, colour = ("to move", theme.active) if is_next else ("", None)
        if colour is None:
            canvas.box(card, theme.window, theme.border, 1, radius=10)
        else:
            canvas.box(card, theme.tint(colour), colour, 2, radius=10)
        at = QPointF(card.left() + 28, card.center().y())
        paint_disc(canvas, at, 18, side)
        canvas.text(SIDES[side], at + QPointF(28, -11), 19, bold=True, align=Align.LEFT)
        who = demo.player_titles()[player]
        canvas.text(who, at + QPointF(28, 12), LEGIBLE, theme.finished, align=Align.LEFT)
        right = QPointF(card.right() - 12, at.y() - 11)
        canvas.text(status, right, 17, colour, bold=True, align=Align.RIGHT)


def paint_moves(canvas: Canvas, rect: QRectF, moves: Sequence[int]) -> None:
    """As many of the latest rows as there is room for."""
    rows = int(max(1, min(7, (rect.height() - HEADING) // _LOWEST_ROW)))
    skipped = max(0, math.ceil(len(moves) / _MOVES_A_ROW) - rows) * _MOVES_A_ROW
    heading = f"Moves from {skipped + 1} on" if skipped else "Moves"
    rect, theme = paint_subheading(canvas, rect, heading), canvas.theme
    if not moves:
        at = rect.topLeft() + QPointF(0, 12)
        canvas.text("None yet", at, LEGIBLE, theme.finished, align=Align.LEFT)
    width, height = rect.width() / _MOVES_A_ROW, min(34, rect.height() / rows)
    for before, column in enumerate(moves[skipped:], start=skipped):
        row, place = divmod(before - skipped, _MOVES_A_ROW)
        chip = QRectF(rect.left() + place * width, rect.top() + row * height, width, height)
        if before == len(moves) - 1:
            canvas.box(inset(chip, 0, 1), theme.tint(theme.active), theme.active)
        stamp_disc(canvas, chip.center() - QPointF(7, 0), 7.5, before % 2)
        canvas.text(str(column), chip.center() + QPointF(9, 0), 17, bold=True)
        tip = f"Move {before + 1}: {SIDES[before % 2]} plays column {column}"
        canvas.spot(chip, GoTo(before + 1), tip)


def paint_decision(canvas: Canvas, rect: QRectF, demo: GameDemo, played: int) -> None:
    """The computer's latest move, and what it made of each column."""
    theme, number = canvas.theme, demo.options.last_reply(played)
    if number not in demo.decisions:
        if demo.options.players != (HUMAN, HUMAN):
            rect = paint_subheading(canvas, rect, "The computer’s reasons")
            rect.setHeight(min(rect.height(), 66))
            text = "Each reply will show its depth, its nodes and its verdict on every column."
            canvas.paragraph(text, rect, LEGIBLE, theme.finished)
        return
    decision = demo.decisions[number]
    heading = f"Move {number}: {SIDES[(number - 1) % 2]} chose {decision.column}"
    rect = paint_subheading(canvas, rect, heading)
    effort, legend = "Solved to the end", "Every score is exact"
    if decision.depth is not None:
        effort = f"Depth {decision.depth}, {counted(decision.nodes, 'node')}"
        legend = "≈ marks an estimate"
    canvas.text(effort, rect.topLeft() + QPointF(0, 6), LEGIBLE, align=Align.LEFT)
    top = rect.top() + 24
    height = min(38, (rect.bottom() - top) / (len(COLUMNS) + 1))
    if height < _LOWEST_ROW:
        _paint_scores_across(canvas, rect.adjusted(0, 24, 0, 0), decision)
        return
    for column, score in zip(COLUMNS, decision.scores, strict=True):
        row = QRectF(rect.left(), top + (column - 1) * height, rect.width(), height - 2)
        _paint_score(canvas, row, column, score, chosen=column == decision.column)
    at = QPointF(rect.left(), top + height * (len(COLUMNS) + 0.5))
    canvas.text(legend, at, LEGIBLE, theme.finished, align=Align.LEFT)


def _paint_column(canvas: Canvas, row: QRectF, column: int, chosen: bool) -> None:
    """The ground of a column's score, with its number at the left."""
    theme = canvas.theme
    if chosen:
        canvas.box(row, theme.tint(theme.active), theme.active, 2)
    else:
        canvas.box(row, theme.window)
    centre = QPointF(row.left() + 2 + row.height() / 2, row.center().y())
    canvas.box(
        centred(centre, *[row.height() - 4] * 2),
        theme.active if chosen else theme.finished,
        radius=5,
    )
    canvas.text(str(column), centre, _size_in(row), theme.card, bold=True)


def _size_in(row: QRectF) -> int:
    return LEGIBLE if row.height() < 28 else 18


def _paint_score(
    canvas: Canvas, row: QRectF, column: int, score: Score | None, chosen: bool
) -> None:
    theme, y, size = canvas.theme, row.center().y(), _size_in(row)
    _paint_column(canvas, row, column, chosen)
    at = QPointF(row.left() + max(100, row.width() * 0.42), y)
    if score is None:
        canvas.text("full", at, size, theme.finished, align=Align.RIGHT)
        return
    canvas.text(spaced(score.number), at, size, bold=chosen, align=Align.RIGHT)
    words, at = score.outcome or ("best" if chosen else ""), QPointF(row.right() - 10, y)
    canvas.text(words, at, size, theme.colour(score.tone), bold=True, align=Align.RIGHT)


def _paint_scores_across(canvas: Canvas, rect: QRectF, decision: Decision) -> None:
    """For a low stage: the numbers alone, in as few columns as will hold them."""
    across = math.ceil(len(COLUMNS) / max(2, rect.height() // _LOWEST_ROW))
    down = math.ceil(len(COLUMNS) / across)
    width, height = (rect.width() + 4) / across, rect.height() / down
    for column, score in zip(COLUMNS, decision.scores, strict=True):
        place, row = divmod(column - 1, down)
        box = QRectF(rect.left() + place * width, rect.top() + row * height, width - 4, height - 2)
        chosen = column == decision.column
        _paint_column(canvas, box, column, chosen)
        text = (spaced(score.number) or score.outcome) if score else "full"
        room = box.width() - box.height() - 10
        text, size = squeezed([text, text.split(" in ")[0]], room, _size_in(box), bold=chosen)
        at = QPointF(box.left() + box.height() + 7, box.center().y())
        canvas.text(text, at, size, bold=chosen, align=Align.LEFT)


def strip_cell(board: Board, column: int) -> QRectF:
    return centred(board.centre(column, 7.12), board.cell * 0.95, board.cell * 0.84)


def paint_strip(canvas: Canvas, board: Board, decision: Decision) -> None:
    """Above each column, how the game ends if it is played. The best are filled in."""
    for column, score in zip(COLUMNS, decision.scores, strict=True):
        if score:
            paint_verdict(canvas, board, column, score.outcome, score.tone, score == decision.score)


def paint_verdict(
    canvas: Canvas, board: Board, column: int, words: str, tone: Tone, filled: bool
) -> None:
    theme, rect = canvas.theme, strip_cell(board, column)
    colour = theme.colour(tone)
    fill = colour if filled else theme.tint(colour, 0.08)
    canvas.box(rect, fill, colour, 1.2, radius=board.cell * 0.12)
    lines = words.split(" ", 1)
    size = fitting_size("so far", rect.width() * 0.97, board.cell * 0.35, bold=True)
    for row, line in enumerate(lines):
        at = rect.center() + QPointF(0, (row - (len(lines) - 1) / 2) * size * 1.15)
        canvas.text(line, at, size, theme.card if filled else colour, bold=True)


def paint_line_on_board(
    canvas: Canvas, board: Board, position: Position, line: Sequence[int]
) -> None:
    for order, column in enumerate(line[:_LINE_ON_BOARD], start=1):
        player, position = player_to_move(position), play(position, column)
        at, radius = board.centre(*top_cell(position, column)), board.radius
        canvas.disc(at, radius * 0.86, None, canvas.theme.line, 1.5, dashed=True)
        paint_disc(canvas, at - QPointF(radius * 0.3, 0), radius * 0.32, player)
        canvas.text(str(order), at + QPointF(radius * 0.36, 0), radius * 0.72, bold=True)


def paint_line(canvas: Canvas, rect: QRectF, position: Position, line: Sequence[int]) -> None:
    last_mover = (player_to_move(position) + len(line) - 1) % 2
    for column in line:
        position = play(position, column)
    ending = f"{SIDES[last_mover]} wins" if has_won(position) else "a draw"
    rect = paint_subheading(canvas, rect, f"Best line: {ending}")
    across = max(1, int(rect.width() / 16))
    for place, column in enumerate(line):
        row, step = divmod(place, across)
        at = rect.topLeft() + QPointF(6 + step * 16, 8 + row * 22)
        canvas.text(str(column), at, LEGIBLE, bold=place < _LINE_ON_BOARD)
