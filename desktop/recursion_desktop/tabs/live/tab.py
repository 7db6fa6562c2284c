"""A tab with a live game: its players' menus, its choices on the stage, and the clicker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QShowEvent

from recursion_core.games.live import LiveDemo
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Canvas
from recursion_desktop.tabs.live.choices import Action, Choices, paint_buttons
from recursion_desktop.tabs.live.game import LiveGame
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Picker
from recursion_desktop.widgets.notices import BusyPill


class LiveGameTab(DemoTab):
    """While any other demo is loaded, this is a plain `DemoTab`."""

    game_type: type[LiveDemo[Any]]

    def __init__(self) -> None:
        super().__init__()
        self.game = game = LiveGame(self.workspace, self.game_type)
        self.thinking_pill = BusyPill(game.replies, over=self.playback)  # Clear of the board.
        self.player_pickers = tuple(
            Picker(f"{name}: {{}}", self.game_type.player_titles(), partial(game.set_player, side))
            for side, name in enumerate(self.game_type.sides)
        )
        self.choices = Choices(game, self.playback, self.own_actions)
        self.choices.why_wanted.connect(self.explain)
        self.playback.stage_view.overlay = self.paint_choices
        self.workspace.shown.connect(self._show_players)

    # What a game's tab defines

    def search_scene(self, number: int) -> Scene:
        """What explains move `number` of the game."""
        raise NotImplementedError

    def paint_pointed(self, canvas: Canvas, area: QRectF, move: int) -> None:
        """Show where a piece of `game.hand` would go."""
        raise NotImplementedError

    def buttons_area(self, area: QRectF) -> QRectF:
        """What the stage leaves empty for the buttons."""
        raise NotImplementedError

    def own_actions(self) -> list[Action]:
        return []

    def step_on(self) -> bool:
        """PgDn, where it takes no choice."""
        return super().forward()

    def explain(self, number: int) -> None:
        self.game.visit_search(self.search_scene(number))

    # What is shown

    def open_example(self, scene: Scene) -> None:
        self.game.visit = None
        super().open_example(scene)

    def is_playing(self, demo: str) -> bool:
        return demo == self.game_type.name and self.game.came_of_play

    def paint_choices(self, canvas: Canvas, area: QRectF) -> None:
        game, choices = self.game, self.choices
        if not game.live or [s.demo for s in self.workspace.scenes] != [self.game_type.name]:
            return
        pointed = choices.pointed if game.at_last_move else None
        paint_buttons(canvas, self.buttons_area(area), choices.shown(), pointed)
        if (move := choices.previewed) and game.at_rest:
            with canvas.faded(1 if move == pointed and not game.thinking else 0.45):
                self.paint_pointed(canvas, area, move.digit)

    def _show_players(self) -> None:
        for picker, name in zip(self.player_pickers, self.game.options.players, strict=True):
            picker.set_value(name)
            picker.setVisible(self.game.live)

    def showEvent(self, event: QShowEvent) -> None:
        self.game.set_watched(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.game.set_watched(False)

    # The keys

    def forward(self) -> bool:
        return self._press(1, self.choices.take, self.step_on)

    def back(self) -> bool:
        return self._press(-1, self.choices.point_at_next, super().back)

    def _press(self, way: int, choose: Callable[[], bool], step: Callable[[], bool]) -> bool:
        """What a press means depends on where earlier input leaves the game, so it waits."""
        game, workspace = self.game, self.workspace

        def press() -> None:
            if game.at_last_move:
                moved = choose()
            elif game.visit and not game.live:
                moved = True
                if game.visit.completed_by(way) or not step():
                    self.return_to_game()
            else:
                moved = step()
            if not moved:
                workspace.slide_wanted.emit(way)

        if not (game.live or game.visit):
            return step()
        workspace.when_ready(press, lambda: not workspace.loading)
        return True

    def press_digit(self, digit: int) -> None:
        self.game.play(digit)

    def return_to_game(self) -> None:
        self.game.come_back()
