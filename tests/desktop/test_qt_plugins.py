import os
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a link needs privileges there")

OPEN_WINDOW = "from recursion_desktop.shell.app import make_application; make_application()"
EXPORT = ["-m", "recursion_desktop", "export", "alpha-beta", "--slide", "1", "--to", "a.png"]


@pytest.mark.parametrize("words", [["-c", OPEN_WINDOW], EXPORT], ids=["window", "export"])
def test_qt_starts_from_a_folder_with_a_comma(words, tmp_path):
    installed, moved = Path(PySide6.__file__).parent, tmp_path / "Lectures, 2026" / "PySide6"
    moved.mkdir(parents=True)
    for path in installed.iterdir():
        if path.name == "__init__.py":  # PySide goes by where this file really is.
            (moved / path.name).write_bytes(path.read_bytes())
        else:
            (moved / path.name).symlink_to(path)
    paths = os.pathsep.join([str(moved.parent), *sys.path])
    environment = os.environ | {"PYTHONPATH": paths}
    run = subprocess.run(
        [sys.executable, *words], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
