"""The choice of sheet, which is there while a workbook with several is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recursion_core.text_files import Decoded
from recursion_core.words import shortened
from recursion_desktop.widgets.controls import Picker
from recursion_desktop.workspace.workspace import Workspace

Open = Callable[[Path, str], object]


class SheetPicker(Picker[str]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Sheet: {}", {"": ""}, self._choose)
        self._workspace = workspace
        self._reopen: Callable[[str], object] | None = None
        self._sheets: dict[str, str] = {}  # Those read so far, by their text.
        self._path: Path | None = None
        workspace.shown.connect(self._follow)
        self.hide()

    def offer(self, path: Path, decoded: Decoded, open: Open) -> None:
        """Call before the text is read, since a sheet that is refused is a reason to choose."""
        has_choice = len(decoded.sheets) > 1
        self.setVisible(has_choice)
        if has_choice:
            known = self._sheets if path == self._path else {}
            self._sheets = known | {decoded.text: decoded.sheet}
            self._path, self._reopen = path, partial(open, path)
            self.choices = {sheet: shortened(sheet, 16) for sheet in decoded.sheets}
            self.set_value(decoded.sheet)

    def _choose(self, sheet: str) -> None:
        if self._reopen:
            self._reopen(sheet)

    def _follow(self) -> None:
        """Undo can bring a sheet back, and an example or an edit takes it away."""
        values = (value for scene in self._workspace.scenes for value in scene.options.values())
        texts = [value for value in values if isinstance(value, str) and value in self._sheets]
        self.setVisible(bool(texts))
        if texts:
            self.set_value(self._sheets[texts[0]])
