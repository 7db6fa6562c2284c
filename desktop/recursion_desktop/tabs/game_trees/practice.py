"""Practice: a student fills in the values and marks the cuts, and has them checked."""

from functools import partial

from msgspec.structs import replace

from recursion_core.games.search_demo import NOTATION_NAMES
from recursion_core.games.search_tree import Relation, Value
from recursion_core.games.trees.practice import Exercise, Sheet, read_value
from recursion_core.games.trees.tree import Path
from recursion_core.key_names import native
from recursion_core.tracing import Caption, Tone
from recursion_desktop.stages.game_trees.hand_made import HandMadeStage, PracticeStage
from recursion_desktop.tabs.game_trees.node_bar import NodeBar
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.controls import Button, Menu, MenuButton
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.workspace.workspace import Workspace

_BOUNDS: dict[Relation, str] = {"≤": "At most", "≥": "At least"}
_HELP = "Give each empty node its {} value. Enter goes on to the next, and Check marks them."
_HELP_WITH_CUTS = (
    "Give each {} value as 5, <=5 or >=5. Click the first leaf to skip, "
    "or select a node and press Cut."
)


class Practice(NodeBar):
    def __init__(self, workspace: Workspace, playback: PlaybackView, notice: Notice) -> None:
        super().__init__(workspace, playback, notice)
        self._problem: object = None  # What the selection is in.
        self._was_typing = False  # When the model answer began.
        self.choose = MenuButton("Choose", self._list_values, tip="Give a value without typing")
        self.cut = Button("Cut", self.cross_out, tip="Skip this node and its later siblings (X)")
        self.check = Button("Check", self._check, primary=True)
        self.restart = Button("Start again", self._start_again)
        self.answer = Button("Model answer", self._turn_over)
        self.done = Button("Leave practice", partial(workspace.choose_stage, HandMadeStage.name))
        self.add(
            self.field, self.choose, self.cut, self.check, self.restart, self.answer, self.done
        )

    @property
    def stage(self) -> PracticeStage:
        stage = super().stage
        assert isinstance(stage, PracticeStage)
        return stage

    @property
    def _exercise(self) -> Exercise:
        return self.stage.exercise

    @property
    def sheet(self) -> Sheet:
        return self.stage.sheet

    @property
    def _on_sheet(self) -> bool:
        return self.workspace.player.step == 0

    def begin(self) -> None:
        if not self.workspace.presenting:
            self.field.setFocus()

    def follow(self) -> None:
        """Take up the tree on screen."""
        problem = replace(self.stage.demo.options, true_values=False)
        if problem != self._problem:
            self._problem = problem
            self.selected = self._exercise.blanks(Sheet())[0]
            self.field.setModified(False)
        self._share_keys()
        self.refresh()

    def _share_keys(self) -> None:
        """The arrows, Space and Home work the model answer, and then typing can go on."""
        if not self._on_sheet and self.field.hasFocus():
            self._was_typing = True
            self.playback.stage_view.setFocus()
        elif self._on_sheet and self._was_typing:
            self._was_typing = False
            self.field.setFocus()

    def refresh(self) -> None:
        super().refresh()
        stage, path, prunes = self.stage, self.selected, self.stage.demo.options.prunes
        self.field.setReadOnly(not self._is_open(path))
        self.choose.setEnabled(self._is_open(path))
        self.cut.setVisible(prunes)
        self.cut.setEnabled(bool(path))
        self.cut.setText("Uncut" if self.sheet.cut_over(path) else "Cut")
        self.answer.setText("Model answer" if self._on_sheet else "My answer")
        if self._on_sheet:
            notation = NOTATION_NAMES[stage.demo.options.notation].lower()
            advice = Caption(
                native(_HELP_WITH_CUTS if prunes else _HELP).format(notation), Tone.PLAIN
            )
            caption = self._exercise.verdict(self.sheet) if self.sheet.checked else advice
            blanks = len(self._exercise.blanks(self.sheet))
            self.playback.captions[0].say(caption, f"{blanks:,} to fill in")

    def _is_open(self, path: Path) -> bool:
        return self._exercise.takes_value(path) and not self.sheet.cut_over(path)

    def click(self, path: Path) -> None:
        if path in self._exercise.nodes and self.flush():
            was_on_sheet = self._on_sheet
            self.select(path)
            if was_on_sheet and not self._is_open(path):
                self.cross_out()

    def paths(self) -> list[Path]:
        return sorted(self._exercise.nodes)

    def text_at(self, path: Path) -> str:
        return str(self.sheet.values.get(path, ""))

    def write(self, text: str) -> None:
        self._keep(self.sheet.with_value(self.selected, read_value(text) if text.strip() else None))

    def go_on(self) -> None:
        blanks = self._exercise.blanks(self.sheet)
        order = list(self._exercise.nodes)
        later = set(order[order.index(self.selected) + 1 :])
        if blanks:
            self.select(next((path for path in blanks if path in later), blanks[0]))
        else:
            self._check()

    def cross_out(self) -> None:
        if self.selected and self.stage.demo.options.prunes and self.flush():
            self._keep(self.sheet.toggled(self.selected))

    def _keep(self, sheet: Sheet) -> None:
        if sheet != self.sheet:
            self.workspace.set_draft(replace(sheet, checked=False))
        self.workspace.player.seek(0)

    def _list_values(self, menu: Menu) -> None:
        numbers = self._exercise.candidates(self.selected)
        for number in numbers:
            menu.add(str(Value(number)), partial(self._pick, Value(number)))
        menu.addSeparator()
        for relation, title in _BOUNDS.items() if self.stage.demo.options.prunes else ():
            bounds = menu.submenu(title)
            for value in (Value(number, relation) for number in numbers):
                bounds.add(str(value), partial(self._pick, value))
        menu.add("Leave blank", partial(self._pick, None))

    def _pick(self, value: Value | None) -> None:
        self.field.setModified(False)
        self._keep(self.sheet.with_value(self.selected, value))
        if value:
            self.go_on()

    def _check(self) -> None:
        if self.flush():
            self.workspace.set_draft(replace(self.sheet, checked=True), amend=self.sheet != Sheet())
            wrong = (mark.path for mark in self._exercise.marks(self.sheet) if mark.mistake)
            self.select(next(wrong, self.selected))

    def _start_again(self) -> None:
        self._keep(Sheet())
        self.select(self._exercise.blanks(self.sheet)[0])

    def _turn_over(self) -> None:
        if not self._on_sheet:
            self.select(self.selected)
        elif self.flush():
            self.workspace.player.last()
