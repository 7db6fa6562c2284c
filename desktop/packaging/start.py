"""What a download's launchers run, with `python -I`."""

import ctypes
import os
import sys

from recursion_core.errors import InputError
from recursion_desktop.commands import main
from recursion_desktop.commands.console import BAD_INPUT, Console
from recursion_desktop.system_check import require_supported

if sys.platform == "linux":  # With too old a glibc Python starts, and only Qt fails to load.
    try:
        require_supported()
    except InputError as error:
        Console().fail(str(error))
        sys.exit(BAD_INPUT)

# The child processes must not heed the settings of another Python on this computer either.
for name in list(os.environ):
    if name.startswith(("PYTHON", "QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH")):
        del os.environ[name]
os.environ["PYTHONNOUSERSITE"] = "1"

if sys.platform == "win32":  # Otherwise the taskbar shows Python's icon.
    ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("RecursionLab")
else:  # Before Qt looks for them: the system's half of this pair would crash with ours.
    ctypes.CDLL("libxkbcommon.so.0")
    ctypes.CDLL("libxkbcommon-x11.so.0")

sys.exit(main())
