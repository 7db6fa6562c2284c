"""Playing Go by clicking, and setting up the board."""

from functools import partial
from typing import Any

from recursion_core.classics.classic import Classic
from recursion_core.classics.go import BLACK, EMPTY, SIZES, WHITE, Move, Position
from recursion_core.classics.go_repetition import STEPS_A_MOVE, GoRepetitionDemo
from recursion_core.tracing import Scene
from recursion_desktop.tabs.classics.controls import Controls
from recursion_desktop.tabs.sheet_picker import SheetPicker
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.workspace.workspace import Workspace

_CLICKS = {
    None: "A click plays a move",
    BLACK: "A click sets up a black stone",
    WHITE: "A click sets up a white stone",
}


class GoControls(Controls):
    def __init__(
        self, workspace: Workspace, notice: Notice, sheet: SheetPicker, demo: type[Classic[Any]]
    ) -> None:
        super().__init__(workspace, notice, sheet, demo)
        self.board = MenuButton(
            "Board", self._list_actions, tip="Pass, set up stones or start again"
        )
        self.widgets.append(self.board)
        self._setting_up: str | None = None  # The stone that a click adds, if it does not play.

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if self._demo.moves:
            self._choose_click(None)

    def click(self, pointer: Pointer) -> None:
        match pointer.key:
            case ("point", int(point)) if self._setting_up:
                board = self._board
                stone = EMPTY if board.stones[point] == self._setting_up else self._setting_up
                self._start_from(board.with_stone(point, stone))
            case ("point", int(point)):
                self._play(point)

    @property
    def _demo(self) -> GoRepetitionDemo:
        assert self.workspace.recording
        demo: GoRepetitionDemo = self.workspace.recording.demo
        return demo

    @property
    def _played(self) -> int:
        """The moves on screen, less one that the rule is about to stop."""
        now = self.workspace.prepared[0].recording.at(self.workspace.player.own_step)
        stopped = now.trace.result
        return min(self._demo.standing(now), stopped - 1) if stopped else self._demo.standing(now)

    @property
    def _board(self) -> Position:
        return self._demo.history[self._played]

    def _list_actions(self, menu: Menu) -> None:
        board = self._board
        menu.add("Pass", partial(self._play, None))
        menu.add("Start from this position", partial(self._start_from, board))
        menu.add("Let the other player start from it", partial(self._start_from, board.play(None)))
        sizes = menu.submenu("Empty board")
        for size in SIZES:
            sizes.add(f"{size}×{size}", partial(self._start_from, Position(EMPTY * size * size)))
        menu.addSeparator()
        for stone, text in _CLICKS.items():
            menu.add(text, partial(self._choose_click, stone), checked=stone == self._setting_up)

    def _choose_click(self, stone: str | None) -> None:
        self._setting_up = stone
        self.board.setText("Setting up" if stone else "Board")

    def _start_from(self, board: Position) -> None:
        scenes = self._changed(board=board.text, white_starts=board.to_move == WHITE, moves="")
        self.workspace.revise(lambda _: scenes, from_controls=False)

    def _play(self, move: Move) -> None:
        """From the position on screen, in place of any moves that came after it."""
        moves = [*self._demo.moves[: self._played], move]
        scenes = self._changed(moves=" ".join(map(self._board.name_of, moves)))
        at = STEPS_A_MOVE * len(moves)
        self.workspace.revise(lambda _: scenes, at=at, glide=True, from_controls=False)

    def _changed(self, **options: Any) -> tuple[Scene, ...]:
        """The scene on screen, and its partner if that is a game on the same board."""
        first = self.workspace.scenes[0]
        board = self._demo.options.board
        return tuple(
            scene.but(title=scene.title, **options)
            for scene in self.workspace.scenes
            if scene.demo == first.demo and self.demo.options_of(scene).board == board
        )
