"""What is remembered from one launch to the next."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QStandardPaths

from recursion_core.errors import InputError
from recursion_core.saving import save_text
from recursion_desktop.drawing.theme import THEMES

TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5)


class Settings(msgspec.Struct):
    format: int = 1
    theme: str = "light"
    text_scale: float = 1.0
    motion: bool = True
    code: bool = True
    stack: bool = True
    call_tree: bool = False
    tab: str = "connect4"
    geometry: bytes = b""
    recent: list[str] = []
    projectors: dict[str, str] = {}  # The class's screen, for each set of screens, all by name.


def data_folder() -> Path:
    """Where the settings, the log and unsaved work are kept."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get("RECURSION_LAB_HOME") or Path(usual) / "recursion-lab")


def load_settings() -> Settings:
    """Whatever is missing or damaged takes its default, and the rest is kept."""
    settings = Settings()
    try:
        saved = msgspec.json.decode(
            (data_folder() / "settings.json").read_bytes(), type=dict[str, Any]
        )
    except (OSError, ValueError, RecursionError):
        return settings
    for field in msgspec.structs.fields(Settings):
        with suppress(KeyError, msgspec.ValidationError):
            setattr(settings, field.name, msgspec.convert(saved[field.name], field.type))
    if settings.theme not in THEMES:
        settings.theme = "light"
    if settings.text_scale not in TEXT_SCALES:
        settings.text_scale = 1.0
    return settings


def save_settings(settings: Settings) -> None:
    # A lectern's read-only account must still be able to close the window.
    with suppress(OSError, InputError):
        data_folder().mkdir(parents=True, exist_ok=True)
        text = msgspec.json.format(msgspec.json.encode(settings)).decode()
        save_text(data_folder() / "settings.json", text)
