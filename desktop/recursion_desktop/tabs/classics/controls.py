"""The controls of one classic, made from the inputs that it declares."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from recursion_core.classics.classic import Classic, Typed
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.text_files import Decoded
from recursion_core.tracing import Scene
from recursion_core.workbooks import open_file
from recursion_desktop.tabs.sheet_picker import SheetPicker
from recursion_desktop.tabs.tab import FileKind
from recursion_desktop.widgets.controls import Picker
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.notices import Notice
from recursion_desktop.widgets.painted import Pointer
from recursion_desktop.workspace.inputs import changed
from recursion_desktop.workspace.workspace import Workspace

MAX_CHARACTERS = 200_000  # Of a file: far more than any classic can take.


def _read(path: Path, sheet: str | None, progress: Progress) -> Decoded:
    decoded = open_file(path, sheet, progress)
    if len(decoded.text) > MAX_CHARACTERS:
        raise InputError(f"{path.name} is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return decoded


class Controls:
    def __init__(
        self, workspace: Workspace, notice: Notice, sheet: SheetPicker, demo: type[Classic[Any]]
    ) -> None:
        self.workspace, self.notice, self.sheet, self.demo = workspace, notice, sheet, demo
        self.fields: dict[str, Field] = {}
        self.pickers: dict[str, Picker[Any]] = {}
        for each in demo.inputs:
            if isinstance(each, Typed):
                self.fields[each.option] = Field(
                    each.name, self._type, characters=each.characters, grows=each.characters > 6
                )
            else:
                pick = partial(self._pick, each.option)
                self.pickers[each.option] = Picker("{}", each.choices, pick)
        self.widgets: list[QWidget] = [*self.fields.values(), *self.pickers.values()]
        self._filed = [i.option for i in demo.inputs if isinstance(i, Typed) and i.from_file]
        self.opens = [FileKind.TEXT] if self._filed else []
        if "graph" in self._filed:
            self.opens.append(FileKind.GRAPH)

    def show(self, scene: Scene) -> None:
        options = self.demo.options_of(scene)
        for option, field in self.fields.items():
            field.show_text(getattr(options, option))
        self.show_picks(scene)

    def show_picks(self, scene: Scene) -> None:
        for option, picker in self.pickers.items():
            picker.set_value(getattr(self.demo.options_of(scene), option))

    def open_file(self, path: Path, sheet: str | None = None) -> None:
        """Into the field, so that it stays there if another field has to change to suit it."""

        def fill(decoded: Decoded) -> None:
            self.sheet.offer(path, decoded, self.open_file)
            self.fields[self._filed[0]].show_text(decoded.text)
            say = partial(self.notice.put_first, decoded.note(path.name))
            self.workspace.revise(partial(changed, options=self._typed()), typed=True, then=say)

        self.workspace.read(partial(_read, path, sheet), fill)

    def click(self, pointer: Pointer) -> None:
        """A click on the stage."""

    def _typed(self) -> dict[str, Any]:
        """Every field, since one may have been refused only for not suiting another."""
        return {option: field.text() for option, field in self.fields.items()}

    def _type(self, text: str) -> None:
        self.workspace.type_in(**self._typed())

    def _pick(self, option: str, value: Any) -> None:
        # A mistake belongs to the code that it was made in.
        scene = self.workspace.scenes[0].broken(None).but(**self._typed() | {option: value})
        self.workspace.revise(lambda _: (scene,))
