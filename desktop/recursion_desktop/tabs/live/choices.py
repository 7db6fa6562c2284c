"""A live game on two buttons: PgUp points at the next choice, and PgDn takes it.

The choices stand on the stage, so that the class sees them too.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF

from recursion_core.games.live import HUMAN, Move
from recursion_core.tracing import Tone
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.drawing.text import fitting_size
from recursion_desktop.widgets.notices import announce
from recursion_desktop.widgets.painted import Pointer

if TYPE_CHECKING:
    from recursion_desktop.tabs.live.tab import LiveGameTab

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


class Choices(QObject):
    def __init__(self, tab: "LiveGameTab") -> None:
        super().__init__(tab)
        self._tab, self._view = tab, tab.playback.stage_view
        self._pointed: Move | Action | None = None
        self._hovered: Move | None = None
        self._view.hovered.connect(self._hover)
        tab.playback.clicked.connect(self._click)

    def _moves(self) -> list[Move]:
        tab = self._tab
        return [] if tab.playing_itself else [*map(Move, tab.game_type.legal(tab.position))]

    def _actions(self) -> list[Action]:
        tab, actions = self._tab, []
        if tab.waiting:
            side = tab.game_type.sides[tab.played % 2]
            actions.append(Action(f"{side} plays", tab.resume, "Let the computer move"))
        elif tab.playing_itself:
            actions.append(Action("Pause", tab.pause))
        if tab.game.last_reply(tab.played) or (tab.thinking and HUMAN in tab.game.players):
            why = partial(tab.after_reply, tab.ask_why)
            actions.append(Action("Why?", why, "See how the computer chose its move"))
        actions += [*tab.own_actions(), Action("Undo", tab.undo), Action("New game", tab.new_game)]
        if tab.in_lesson:
            actions.append(Action("Back", partial(tab.slide_wanted.emit, -1), "The slide before"))
            actions.append(Action(_CONTINUE, partial(tab.slide_wanted.emit, 1), "The next slide"))
        return actions

    def _in_order(self) -> list[Move | Action]:
        """In a lesson, Back is one press away from Continue."""
        actions = self._actions()
        if self._tab.in_lesson:
            actions[-2:] = reversed(actions[-2:])
        return [*self._moves(), *actions]

    @property
    def pointed(self) -> Move | Action:
        """What PgDn would take."""
        choices, moves = self._in_order(), self._moves()
        if self._pointed in choices:
            return choices[choices.index(self._pointed)]
        if self._tab.in_lesson:
            return choices[-2]
        return moves[len(moves) // 2] if moves and not self._tab.waiting else choices[len(moves)]

    def start_afresh(self) -> None:
        self._pointed = None

    def point_at(self, choice: Move | Action) -> None:
        self._pointed, self._hovered = choice, None
        name = self._tab.game_type.move_name
        announce(self._view, name(choice.digit) if isinstance(choice, Move) else choice.label)
        self._view.update()

    def point_at_next(self) -> None:
        choices = self._in_order()
        self.point_at(choices[(choices.index(self.pointed) + 1) % len(choices)])

    def take(self) -> bool:
        """False if the choice is to go on with the lesson."""
        choice = self.pointed
        if isinstance(choice, Move):
            self._pointed = choice
            self._tab.play(choice.digit)
        elif choice.label == _CONTINUE:
            return False
        else:
            choice.act()
        return True

    def _click(self, pointer: Pointer) -> None:
        if not self._tab.live:
            return
        if isinstance(pointer.key, Move):
            self._tab.play(pointer.key.digit)
        elif action := next((a for a in self._actions() if a.label == pointer.key), None):
            action.act()

    def _hover(self, pointer: Pointer) -> None:
        self._hovered = pointer.key if isinstance(pointer.key, Move) else None
        if self._tab.live:
            if self._hovered and isinstance(self.pointed, Move):
                self._pointed = self._hovered
            self._view.update()

    def paint(self, canvas: Canvas, area: QRectF) -> None:
        tab = self._tab
        if not tab.live or [scene.demo for scene in tab.scenes] != [tab.game_type.name]:
            return
        pointed = self.pointed if tab.at_last_move else None
        _paint_buttons(canvas, tab.buttons_area(area), self._actions(), pointed)
        move = pointed if isinstance(pointed, Move) else self._hovered
        if move and move in self._moves() and tab.at_rest:
            with canvas.faded(1 if move == pointed and not tab.thinking else 0.45):
                tab.paint_pointed(canvas, area, move.digit)


def _paint_buttons(
    canvas: Canvas, area: QRectF, actions: Sequence[Action], pointed: Move | Action | None
) -> None:
    """Rows are filled from the bottom, so that the buttons that are always there hold still."""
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
