"""Asking for a file. Every dialog starts in the folder that the last one ended in."""

import re
from os.path import exists  # Unlike Path.exists, it never raises.
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_last_folder = Path.home()


def start_beside(file: Path) -> Path:
    global _last_folder
    _last_folder = file.parent
    return file


def stem_for(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "untitled"


def ask_for_file(parent: QWidget, title: str, endings: tuple[str, ...] = ()) -> Path | None:
    shown = f"Suitable files (*{' *'.join(endings)});;All files (*)" if endings else ""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_last_folder), shown)
    return start_beside(Path(name)) if name else None


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_last_folder))
    return start_beside(Path(name)) if name else None


def ask_where_to_save(
    parent: QWidget, title: str, suggested: str | Path, ending: str, any_ending: bool = False
) -> Path | None:
    """A name that is typed without its ending gets it."""
    suffix = "." + ending.rpartition(".")[2]
    offered, ask = _last_folder / suggested, QFileDialog.getSaveFileName
    while name := ask(parent, title, str(offered), f"*{suffix}")[0]:
        path = start_beside(Path(name))
        if path.suffix.lower() == suffix or (any_ending and path.suffix):
            return path
        offered = Path(name.removesuffix(ending.removesuffix(suffix)) + ending)
        if not exists(offered):  # noqa: PTH110
            return offered
        # The dialog asked about another name, so it must now ask about replacing this one.
    return None
