"""Opening, pasting and saving graphs."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from recursion_core.errors import InputError
from recursion_core.graphs.demos.graph_demo import GraphOptions, reading_of
from recursion_core.graphs.formats import Reading, read_path, with_encoding
from recursion_core.graphs.formats.writers import ENDINGS, write_graph
from recursion_core.progress import Progress
from recursion_core.saving import save_text
from recursion_core.text_files import Decoded, LineError, is_folder, on_line, read_file
from recursion_core.words import shortened
from recursion_core.workbooks import open_file
from recursion_desktop.tabs.dependencies.graph_input import GraphInput, document_of
from recursion_desktop.tabs.sheet_picker import SheetPicker
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.file_dialogs import (
    ask_for_file,
    ask_for_folder,
    ask_where_to_save,
    start_beside,
)
from recursion_desktop.widgets.notices import BusyPill, Notice
from recursion_desktop.workspace.inputs import Input, Origin
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.queue import Action

_SAVED_AS = {"rules": "Text", "dot": "DOT", "mermaid": "Mermaid", "json": "JSON"}
_MOST_COLUMNS = 40


class _OnDisk(NamedTuple):
    """A file as it was when last opened or saved."""

    text_hash: int
    format_hint: str  # Its document's `file_name`, which an edit that rewrites the text drops.
    is_whole: bool = True  # False if some of its letters were doubtful.


class Files:
    def __init__(
        self, graph: GraphInput, notice: Notice, sheet: SheetPicker, over: QWidget
    ) -> None:
        self._graph, self._workspace, self._notice, self._over = (
            graph,
            graph.workspace,
            notice,
            over,
        )
        self._sheet = sheet
        self.saves = Jobs(graph)  # Apart, so that a new question cannot cancel a save.
        self.saves.failed.connect(notice.report)
        self.saves.failed.connect(lambda: self.saves.waiting.clear())  # The window stays open.
        BusyPill(self.saves, over=over)
        self._known: dict[Path, _OnDisk] = {}
        self._folder: tuple[Path, str] | None = None  # The last one opened, and its text.
        self._hidden_imports = False

    def list_actions(self, menu: Menu) -> None:
        menu.add("Open a file…", self._choose_file)
        menu.add("Open a folder of Python source…", self._choose_folder)
        menu.add("Paste a graph", self.paste)
        menu.addSeparator()
        text = "Count imports in functions, TYPE_CHECKING and __main__ blocks"
        menu.add(text, self._switch_imports, checked=self._hidden_imports)
        if (demo := self._graph.demo) and demo.reading.columns:
            self._list_columns(menu, demo.reading)
        menu.addSeparator()
        formats = menu.submenu("Save as")
        for format, name in _SAVED_AS.items():
            formats.add(f"{name}…", partial(self.save_as, format))

    # Reading

    def open(self, path: Path, sheet: str | None = None) -> None:
        hidden = self._hidden_imports

        def read(progress: Progress) -> Action:
            if is_folder(path):
                reading = read_path(path, hidden_imports=hidden, progress=progress)
                return partial(self._show_folder, path, reading)
            decoded = open_file(path, sheet, progress)
            name = f"{path.stem} - {decoded.sheet}.csv" if decoded.sheet else path.name
            document = GraphOptions(text=decoded.text, file_name=name)
            try:
                reading = with_encoding(reading_of(document, progress), decoded)
            except InputError as error:
                if len(decoded.sheets) < 2:
                    raise
                return partial(self._offer_other_sheets, path, decoded, error)
            return partial(self._show_file, path, decoded, document, reading)

        self._workspace.read(read, lambda show: show())

    def _show_folder(self, path: Path, reading: Reading) -> None:
        start_beside(path.absolute())
        self._folder = path, reading.text
        self._graph.begin(GraphOptions(text=reading.text), reading)

    def _show_file(
        self, path: Path, decoded: Decoded, document: GraphOptions, reading: Reading
    ) -> None:
        start_beside(path.absolute())
        self._folder = None
        self._known[path] = _OnDisk(hash(decoded.text), path.name, not decoded.garbled_line)
        self._sheet.offer(path, decoded, self.open)
        # A sheet's text is not the workbook, so it is never saved there.
        self._graph.begin(document, reading, None if decoded.sheet else path)

    def _offer_other_sheets(self, path: Path, decoded: Decoded, error: InputError) -> None:
        self._sheet.offer(path, decoded, self.open)
        cause = on_line(error.line, error.cause) if isinstance(error, LineError) else error
        self._notice.complain(f"{cause} {decoded.note(path.name)}")

    def paste(self) -> None:
        clipboard = QApplication.clipboard().mimeData()
        paths = (
            [url.toLocalFile() for url in clipboard.urls() if url.isLocalFile()]
            if clipboard
            else []
        )
        if paths:
            self.open(Path(paths[0]))
        elif clipboard and clipboard.text().strip():
            self._graph.begin(GraphOptions(text=clipboard.text()))
        else:
            self._notice.complain("The clipboard holds no text to read as a graph.")

    def _choose_file(self) -> None:
        if path := ask_for_file(self._over, "Open a graph"):
            self.open(path)

    def _choose_folder(self) -> None:
        if path := ask_for_folder(self._over, "Open a folder of Python source"):
            self.open(path)

    def _switch_imports(self) -> None:
        self._hidden_imports = not self._hidden_imports
        if self._folder and self._folder[1] == self._graph.document.text:
            self.open(self._folder[0])

    def _list_columns(self, menu: Menu, reading: Reading) -> None:
        assert reading.columns
        for side, title in enumerate(("Column of names", "Column of what they need")):
            submenu = menu.submenu(title)
            for heading in reading.headings[:_MOST_COLUMNS]:
                mine, other = reading.columns[side], reading.columns[1 - side]
                # Choosing the other column swaps the two.
                pair = heading, mine if heading == other else other
                columns = (pair[1], pair[0]) if side else pair
                document = replace(self._graph.document, columns=columns, pins=None)
                begin = partial(self._graph.begin, document, file=self._workspace.input.file)
                submenu.add(shortened(heading), begin, checked=heading == mine)

    # Saving

    @property
    def is_own_graph(self) -> bool:
        """It was opened or typed, and is not just an example or a slide."""
        self._workspace.input_coming.emit()
        entry, past = self._workspace.input, self._workspace.history.past
        if entry.file or entry.origin is not Origin.LECTURER:
            return bool(entry.file)
        given = next((each for each in past if each.origin is not Origin.LECTURER), None)
        return not given or document_of(given.typed).text != self._graph.text

    @property
    def edited_file(self) -> str:
        entry = self.unsaved()
        return entry.file.name if entry and entry.file else ""

    def unsaved(self) -> Input | None:
        return self._workspace.unsaved(
            lambda file, scene: hash(document_of(scene).text) != self._known[file].text_hash
        )

    def save_again(self, which: Callable[[], Input], then: Action | None = None) -> None:
        """To the file that the graph came from, if the text is still that file's own."""

        def act() -> None:
            entry = which()
            document = document_of(entry.typed)
            if entry.file and document.file_name == self._known[entry.file].format_hint:
                self._save(entry, entry.file, None, then)
            else:
                self._choose_target(None, entry, then)

        self._workspace.when_ready(act)

    def save_as(self, format: str | None = None) -> None:
        self._workspace.when_ready(lambda: self._choose_target(format, self._workspace.input))

    def save(self, path: Path, format: str) -> None:
        self._workspace.when_ready(lambda: self._save(self._workspace.input, path, format))

    def _choose_target(self, format: str | None, entry: Input, then: Action | None = None) -> None:
        """With no format, the text is saved as it stands, even if it cannot be read."""
        name = Path(document_of(entry.typed).file_name or "graph.txt")
        stem = (entry.file or name).stem
        ending = ENDINGS[format] if format else name.suffix
        title = f"Save the graph as {_SAVED_AS[format]}" if format else "Save the graph"
        if path := ask_where_to_save(self._over, title, stem + ending, ending, any_ending=True):
            self._save(entry, path, format, then)

    def _save(
        self, entry: Input, path: Path, format: str | None, then: Action | None = None
    ) -> None:
        """A file that was opened is overwritten only by its own text, comments and all."""
        document = document_of(entry.typed)

        def write(known: dict[Path, _OnDisk], progress: Progress) -> tuple[Path, bool]:
            progress.announce("Saving")
            text = _in_format(document, format, path, progress) if format else document.text
            verbatim = text == document.text
            is_own = verbatim and _is_own(path, entry.file, document, known)
            target = path if is_own or not _is_among(path, known) else _unused_name(path)
            save_text(target, text)
            return target, verbatim

        def tell(saved: tuple[Path, bool]) -> None:
            target, verbatim = saved
            if verbatim:  # Later edits now belong to that file.
                self._known[target] = _OnDisk(hash(document.text), document.file_name)
                self._workspace.move_to_file(entry, target)
            copied = f"Saved a copy, {target.name}, so that nothing in {path.name} is lost."
            self._notice.say(f"Saved {path.name}." if target == path else copied)
            if then:
                then()

        # In turn, since two writers of one file could end in the wrong order.
        self.saves.when_settled(lambda: self.saves.start(partial(write, dict(self._known)), tell))


def _in_format(document: GraphOptions, format: str, path: Path, progress: Progress) -> str:
    reading = reading_of(document, progress)
    in_markdown = Path(document.file_name).suffix == ".md" != path.suffix
    if reading.format == format and not in_markdown:
        return document.text
    return write_graph(reading.graph, format, progress)


def _is_own(
    path: Path, source: Path | None, document: GraphOptions, known: dict[Path, _OnDisk]
) -> bool:
    """Whether the text came from this very file, and nothing else has changed the file since."""
    if not source or not _is_among(path, [source]):
        return False
    return known[source] == _OnDisk(hash(read_file(path)), document.file_name)


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} copy{f' {n}' if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists())
