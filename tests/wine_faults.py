"""The tests that Wine itself fails, each with the reason. On Windows they run."""

import ctypes
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")

FAULTS = {
    "test_launch.py::test_the_environment_is_made_once_and_mended_when_needed": (
        "a new environment's ensurepip calls CopyFile2, which Wine 8 lacks"
    ),
}
