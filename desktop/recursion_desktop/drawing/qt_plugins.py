"""Where Qt finds its plugins for screens and image formats."""

from pathlib import Path

import PySide6
from PySide6.QtCore import QCoreApplication


def locate_plugins() -> None:
    """Call before making the application.

    PySide tells Qt its folder in an INI file, which cuts `Lectures, 2026` short at the comma.
    """
    pyside = Path(PySide6.__file__).parent
    for folder in (pyside / "plugins", pyside / "Qt/plugins"):  # On Windows, and elsewhere.
        QCoreApplication.addLibraryPath(str(folder))  # It ignores one that does not exist.
