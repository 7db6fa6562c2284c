"""The tests that Wine itself fails, each with the reason. On Windows they run."""

import ctypes
import sys

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")

FAULTS = {}
