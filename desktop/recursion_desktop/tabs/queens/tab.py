"""The N-Queens tab's controls, and placing queens by hand."""

from typing import Any

from recursion_core.errors import InputError
from recursion_core.queens.board import Square
from recursion_core.queens.counting import LARGEST_COUNTED
from recursion_core.queens.demo import LARGEST, QueensDemo, QueensOptions, read_size
from recursion_core.queens.growth import GrowthDemo, GrowthOptions
from recursion_core.queens.rules import conflicts
from recursion_core.tracing import Scene
from recursion_desktop.stages.queens.gallery import GalleryStage, GoToSolution
from recursion_desktop.stages.queens.stage import BoardStage
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Button, Label, Picker
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.painted import Pointer

_GOALS = {"first": "First solution", "all": "All solutions", "count": "Count"}


def _search(**options: Any) -> Scene:
    return QueensDemo.scene(QueensOptions(**options))


def _count(size: int) -> Scene:
    return GrowthDemo.scene(GrowthOptions(size=size))


def _options_of(scene: Scene) -> QueensOptions:
    if scene.demo == GrowthDemo.name:
        return QueensOptions(size=GrowthDemo.options_of(scene).size)
    return QueensDemo.options_of(scene)


class QueensTab(DemoTab):
    name = "queens"

    def __init__(self) -> None:
        super().__init__()
        self.size_field = Field("Number of queens", self._type_size, characters=3, grows=False)
        self.size_field.setPlaceholderText("")
        self.goal = Picker("{}", _GOALS, self._choose_goal)
        self.place = Button("Place queens", self._place, tip="Put some on the board by hand")
        self.search = Button("Search from here", self._search_from_here, primary=True)
        self.clear = Button("Clear", lambda: self._place(()), tip="Lift every queen")
        self.set_controls(
            Label("N ="), self.size_field, self.goal, self.place, self.search, self.clear
        )
        self._show_buttons()

        self.workspace.wanted_changed.connect(self._show_buttons)
        self.workspace.failed.connect(self._take_back)
        self.workspace.cancelled.connect(self._take_back)
        self.playback.clicked.connect(self._click_square)
        self.playback.stage_view.clicked.connect(self._click_solution)

    def examples(self) -> dict[str, Scene]:
        return {
            "Four queens": _search(),
            "Eight queens": _search(size=8),
            "Three queens": _search(size=3),
            "Every solution for six": _search(size=6, find="all"),
            "Every solution for eight": _search(size=8, find="all"),
            "Eight, from two queens placed by hand": _search(size=8, queens=((3, 0), (1, 4))),
            "Try eight yourself": _search(size=8, placing=True),
            "Count the solutions up to 14": _count(14),
        }

    def show_options(self, scene: Scene) -> None:
        self.size_field.show_text(str(_options_of(scene).size))

    def forward(self) -> bool:
        """With queens placed, the clicker's next step is the search."""
        self.size_field.flush()
        options = self._options
        if options.placing and options.queens and not conflicts(options.queens):
            self._search_from_here()
            return True
        return super().forward()

    # What is asked for

    @property
    def _scene(self) -> Scene:
        """It may not be on screen yet, so quick clicks build on each other."""
        return self.workspace.wanted[0] if self.workspace.wanted else _search()

    @property
    def _counting(self) -> bool:
        return self._scene.demo == GrowthDemo.name

    @property
    def _options(self) -> QueensOptions:
        return _options_of(self._scene)

    def _take_back(self) -> None:
        """What was asked for failed or was cancelled, so the controls return to what is shown."""
        self.show_options(self._scene)
        self._show_buttons()

    def _show_buttons(self) -> None:
        options = self._options
        self.goal.set_value("count" if self._counting else options.find)
        self.place.setVisible(not self._counting and not options.placing)
        self.search.setVisible(options.placing)
        self.clear.setVisible(options.placing)

    def _edit(self, scene: Scene) -> None:
        """Counting shows its result at once; a search starts at its first step."""
        stage = "" if _options_of(scene).placing else None
        at = -1 if scene.demo == GrowthDemo.name else 0
        self.workspace.revise(lambda _: (scene,), stage=stage, at=at)

    # The controls

    def _type_size(self, text: str) -> None:
        try:
            size = read_size(text, LARGEST_COUNTED if self._counting else LARGEST)
        except InputError as error:
            self.notice.report(error)
            return
        if self._counting:
            self._edit(_count(size))
        else:
            fitting = [queen for queen in self._options.queens if max(queen) < size]
            self.workspace.change(size=size, queens=fitting[:size])

    def _choose_goal(self, goal: str) -> None:
        if goal == "count":
            self._edit(_count(self._options.size))
        elif self._counting:
            self._edit(_search(size=self._options.size, find=goal))
        else:
            self.workspace.change(find=goal)

    def _place(self, queens: tuple[Square, ...] | None = None) -> None:
        queens = self._options.queens if queens is None else queens
        self._edit(self._scene.broken(None).but(placing=True, queens=queens))
        self.setFocus()

    def _search_from_here(self) -> None:
        self._edit(self._scene.but(placing=False))
        self.setFocus()

    # The stage

    def _click_square(self, pointer: Pointer) -> None:
        """A search that is under way is never thrown away by a stray click."""
        view, options = self.playback.stage_view, self._options
        untouched = (
            self.player.step == 0
            and len(self.workspace.scenes) == 1
            and not self.workspace.presenting
        )
        on_board = isinstance(view.stage, BoardStage) and not self._counting
        if on_board and isinstance(pointer.key, tuple) and (options.placing or untouched):
            others = tuple(queen for queen in options.queens if queen != pointer.key)
            self._place(others if others != options.queens else (*others, pointer.key))

    def _click_solution(self, pointer: Pointer) -> None:
        """The player has gone to it already. While presenting there would be no way back."""
        in_gallery = isinstance(self.playback.stage_view.stage, GalleryStage)
        if in_gallery and isinstance(pointer.key, GoToSolution) and not self.workspace.presenting:
            self.workspace.choose_stage(BoardStage.name)
