"""The row in which the players of a hand-made tree are named."""

from collections.abc import Callable

from recursion_core.games.trees.demo import LONGEST_PLAYER
from recursion_desktop.widgets.controls import Button, Label
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.row import ControlRow


class Names(ControlRow):
    def __init__(self, rename: Callable[[list[str]], None], close: Callable[[], None]) -> None:
        super().__init__()
        self._rename = rename
        self.high = Field("Who maximises", self._type, characters=LONGEST_PLAYER)
        self.low = Field("Who minimises", self._type, characters=LONGEST_PLAYER)
        self.done = Button("Done", close, primary=True)
        self.add(Label("Maximises"), self.high, Label("Minimises"), self.low, self.done)

    def begin(self, players: tuple[str, str]) -> None:
        self.high.show_text(players[0])
        self.low.show_text(players[1])
        self.high.setFocus()
        self.high.selectAll()

    def _type(self, _: str) -> None:
        self._rename([self.high.text().strip(), self.low.text().strip()])
