"""Opening, pasting and saving graphs."""

from collections.abc import Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from recursion_core.graphs.demos.graph_demo import GraphOptions, reading_of
from recursion_core.graphs.formats import Reading, read_path, with_encoding
from recursion_core.graphs.formats.writers import ENDINGS, write_graph
from recursion_core.progress import Progress
from recursion_core.saving import save_text
from recursion_core.text_files import decode_file, is_folder, read_file
from recursion_core.words import shortened
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.widgets.file_dialogs import (
    ask_for_file,
    ask_for_folder,
    ask_where_to_save,
    start_beside,
)

if TYPE_CHECKING:
    from recursion_desktop.tabs.dependencies.tab import DependenciesTab

_SAVED_AS = {"rules": "Text", "dot": "DOT", "mermaid": "Mermaid", "json": "JSON"}
_MOST_COLUMNS = 40


class Files:
    def __init__(self, tab: "DependenciesTab") -> None:
        self._tab = tab
        # Each file opened, and a hash of its text. None for a folder, or for doubtful letters.
        self._opened: dict[Path, int | None] = {}
        self._folder: tuple[Path, str] | None = None  # The last one opened, and its text.
        self._hidden_imports = False

    def list_actions(self, menu: Menu) -> None:
        menu.add("Open a file…", self._choose_file)
        menu.add("Open a folder of Python source…", self._choose_folder)
        menu.add("Paste a graph", self.paste)
        menu.addSeparator()
        text = "Count imports in functions and under TYPE_CHECKING"
        menu.add(text, self._switch_imports, checked=self._hidden_imports)
        if (demo := self._tab.demo) and demo.reading.columns:
            self._list_columns(menu, demo.reading)
        menu.addSeparator()
        formats = menu.submenu("Save as")
        for format, name in _SAVED_AS.items():
            formats.add(f"{name}…", partial(self._choose_target, format))

    # Reading

    def open(self, path: Path) -> None:
        hidden = self._hidden_imports

        def read(progress: Progress) -> tuple[GraphOptions, Reading, int | None]:
            if is_folder(path):
                reading = read_path(path, hidden_imports=hidden, progress=progress)
                return GraphOptions(text=reading.text), reading, None
            decoded = decode_file(path)
            document = GraphOptions(text=decoded.text, file_name=path.name)
            reading = with_encoding(reading_of(document, progress), decoded)
            return document, reading, None if decoded.garbled_line else hash(decoded.text)

        def show(found: tuple[GraphOptions, Reading, int | None]) -> None:
            document, reading, self._opened[path] = found
            start_beside(path.absolute())
            self._folder = (path, document.text) if reading.format == "python" else None
            self._tab.begin(document, reading)

        self._tab.jobs.start(read, show)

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
            self._tab.begin(GraphOptions(text=clipboard.text()))
        else:
            self._tab.notice.complain("The clipboard holds no text to read as a graph.")

    def _choose_file(self) -> None:
        if path := ask_for_file(self._tab, "Open a graph"):
            self.open(path)

    def _choose_folder(self) -> None:
        if path := ask_for_folder(self._tab, "Open a folder of Python source"):
            self.open(path)

    def _switch_imports(self) -> None:
        self._hidden_imports = not self._hidden_imports
        if self._folder and self._folder[1] == self._tab.history.current.text:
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
                document = replace(self._tab.history.current, columns=columns, pins=None)
                submenu.add(
                    shortened(heading), partial(self._tab.begin, document), checked=heading == mine
                )

    # Saving

    def _choose_target(self, format: str) -> None:
        ending = ENDINGS[format]
        stem = Path(self._tab.history.current.file_name).stem or "graph"
        title = f"Save the graph as {_SAVED_AS[format]}"
        if path := ask_where_to_save(self._tab, title, stem + ending, ending, any_ending=True):
            self.save(path, format)

    def save(self, path: Path, format: str) -> None:
        """A file that was opened is overwritten only by its own text, comments and all."""
        self._tab.keep_typing()
        # In turn, since two writers of one file could end in the wrong order.
        self._tab.saves.when_settled(partial(self._save, self._tab.history.current, path, format))

    def _save(self, document: GraphOptions, path: Path, format: str) -> None:
        opened = dict(self._opened)

        def write(progress: Progress) -> tuple[Path, str]:
            progress.announce("Saving")
            reading = reading_of(document, progress)
            in_markdown = Path(document.file_name).suffix == ".md" != path.suffix
            verbatim = reading.format == format and not in_markdown
            text = document.text if verbatim else write_graph(reading.graph, format, progress)
            is_safe = not _is_among(path, opened) or (verbatim and _is_own(path, document, opened))
            target = path if is_safe else _unused_name(path)
            save_text(target, text)
            return target, text

        def tell(saved: tuple[Path, str]) -> None:
            target, text = saved
            self._opened.update(
                {known: hash(text) for known in opened if _is_among(target, [known])}
            )
            copied = f"Saved a copy, {target.name}, so that nothing in {path.name} is lost."
            self._tab.notice.say(f"Saved {path.name}." if target == path else copied)

        self._tab.saves.start(write, tell)


def _is_own(path: Path, document: GraphOptions, opened: dict[Path, int | None]) -> bool:
    """Whether the text came from this very file, and nothing else has changed the file since."""
    sources = [source for source in opened if source.name == document.file_name]
    if not sources or not all(_is_among(path, [source]) for source in sources):
        return False
    return hash(read_file(path)) in (opened[source] for source in sources)


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} copy{f' {n}' if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists())
