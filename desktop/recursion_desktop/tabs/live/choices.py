"""A live game on two buttons: PgUp points at the next choice, and PgDn takes it.

The choices stand on the stage, so that the class sees them too.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal

from recursion_core.games.live import HUMAN, Move
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.text import fitting_size
from recursion_desktop.tabs.live.game import LiveGame
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.painted import Pointer

_CONTINUE = "Continue"
_GAP = 6
_TALLEST_ROW = 44


@dataclass(frozen=True)
class Action:
    """A choice that is not a move. Its label is the key of its spot."""

    label: str
    act: Callable[[], object] = field(compare=False)
    tip: str = field(default="", compare=False)
    ticked: bool = field(default=False, compare=False)
    extra: bool = field(default=False, compare=False)  # A game can be played without it.


class Choices(QObject):
    why_wanted = Signal(int)  # The number of the computer's move that is to be explained.

    def __init__(
        self, game: LiveGame, playback: PlaybackView, own_actions: Callable[[], list[Action]]
    ) -> None:
        super().__init__(game)
        self._game, self._workspace, self._view = game, game.workspace, playback.stage_view
        self._own_actions = own_actions
        self._pointed: Move | Action | None = None
        self._hovered: Move | None = None
        self._view.hovered.connect(self._hover)
        playback.clicked.connect(self._click)
        game.restarted.connect(self.start_afresh)
        game.paused_changed.connect(self._view.update)

    def _moves(self) -> list[Move]:
        game = self._game
        return [] if game.playing_itself else [*map(Move, game.rules.legal(game.position))]

    def actions(self) -> list[Action]:
        game, actions = self._game, []
        if game.waiting:
            side = game.rules.sides[game.played % 2]
            actions.append(Action(f"{side} plays", game.resume, "Let the computer move"))
        elif game.playing_itself:
            actions.append(Action("Pause", game.pause))
        if game.options.last_reply(game.played) or (
            game.thinking and HUMAN in game.options.players
        ):
            why = partial(game.after_reply, self._ask_why)
            actions.append(Action("Why?", why, "See how the computer chose its move"))
        actions += [
            *self._own_actions(),
            Action("Undo", game.take_back, extra=True),
            Action("New game", game.new_game, extra=bool(game.rules.legal(game.position))),
        ]
        if self._workspace.in_lesson:
            actions.append(
                Action("Back", partial(self._workspace.slide_wanted.emit, -1), "The slide before")
            )
            actions.append(
                Action(_CONTINUE, partial(self._workspace.slide_wanted.emit, 1), "The next slide")
            )
        return actions

    def shown(self) -> list[Action]:
        """While presenting, an extra one shows only when it is on or PgUp has come round to it."""
        actions = self.actions()
        if not self._workspace.presenting:
            return actions
        wanted = (each for each in actions if each.ticked or each == self._pointed)
        return [*(a for a in wanted if a.extra), *(a for a in actions if not a.extra)]

    def _in_order(self) -> list[Move | Action]:
        """In a lesson, Back is one press away from Continue."""
        actions = self.actions()
        if self._workspace.in_lesson:
            actions[-2:] = reversed(actions[-2:])
        return [*self._moves(), *actions]

    @property
    def pointed(self) -> Move | Action:
        """What PgDn would take."""
        choices, moves = self._in_order(), self._moves()
        if self._pointed in choices:
            return choices[choices.index(self._pointed)]
        if self._workspace.in_lesson:
            return choices[-2]
        return moves[len(moves) // 2] if moves and not self._game.waiting else choices[len(moves)]

    def start_afresh(self) -> None:
        self._pointed = None

    def point_at(self, choice: Move | Action) -> None:
        self._pointed, self._hovered = choice, None
        name = self._game.rules.move_name
        announce(self._view, name(choice.digit) if isinstance(choice, Move) else choice.label)
        self._view.update()

    def point_at_next(self) -> bool:
        choices = self._in_order()
        self.point_at(choices[(choices.index(self.pointed) + 1) % len(choices)])
        return True

    def take(self) -> bool:
        """False if the choice is to go on with the lesson."""
        choice = self.pointed
        if isinstance(choice, Move):
            self._pointed = choice
            self._game.play(choice.digit)
        elif choice.label == _CONTINUE:
            return False
        else:
            choice.act()
        return True

    def _click(self, pointer: Pointer) -> None:
        if not self._game.live:
            return
        if isinstance(pointer.key, Move):
            self._game.play(pointer.key.digit)
        elif action := next((a for a in self.actions() if a.label == pointer.key), None):
            action.act()

    def _hover(self, pointer: Pointer) -> None:
        self._hovered = pointer.key if isinstance(pointer.key, Move) else None
        if self._game.live:
            if self._hovered and isinstance(self.pointed, Move):
                self._pointed = self._hovered
            self._view.update()

    def _ask_why(self) -> None:
        if number := self._game.options.last_reply(self._game.played):
            self.why_wanted.emit(number)

    @property
    def previewed(self) -> Move | None:
        """The move to draw a piece for."""
        pointed = self.pointed if self._game.at_last_move else None
        move = pointed if isinstance(pointed, Move) else self._hovered
        return move if move in self._moves() else None


def paint_buttons(
    canvas: Canvas, area: QRectF, actions: Sequence[Action], pointed: Move | Action | None
) -> None:
    """Rows are filled from the bottom, so that the buttons that are always there hold still."""
    if not actions:
        return
    across = 2 if area.height() > 2 * _TALLEST_ROW else len(actions)
    width = (area.width() + _GAP) / across
    height = min(_TALLEST_ROW, (area.height() + _GAP) / math.ceil(len(actions) / across))
    for place, action in enumerate(actions):
        row, column = divmod(len(actions) - 1 - place, across)
        left, top = area.right() + _GAP - (column + 1) * width, area.bottom() - (row + 1) * height
        rect = QRectF(left, top + _GAP, width - _GAP, height - _GAP)
        if place == 0:  # It takes what is left of its row.
            rect.setLeft(area.left())
        label = "▶ " * (action == pointed) + action.label + " ✓" * action.ticked
        size = fitting_size(label, rect.width() * 0.9, min(17, rect.height() * 0.7), bold=True)
        canvas.cell(rect, label, Tone.LOOKING if action == pointed else Tone.PLAIN, size)
        canvas.spot(rect, action.label, action.tip or action.label)
