"""Output that is redirected, cut off or has nowhere to go."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from recursion_desktop.commands import main

COMMAND = [sys.executable, "-m", "recursion_desktop"]


def test_redirected_output_is_utf8_whatever_the_code_page():
    western = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run([*COMMAND, "sort", "Łódź", "Kraków"], capture_output=True, env=western)
    assert "Kraków Łódź" in ran.stdout.decode()
    ran = subprocess.run([*COMMAND, "北京"], capture_output=True, env=western)
    assert "北京" in ran.stderr.decode()


@pytest.mark.parametrize("words", [["sort", "2", "1"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*COMMAND, *words], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.parametrize("words", [["sort", "2", "1"], ["--version"]])
def test_a_full_device_is_named(words, tmp_path, capsys, monkeypatch):
    class Full(io.FileIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    with Full(tmp_path / "out", "w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(words) == 2
    assert capsys.readouterr().err == "The output could not be written: No space left on device.\n"


def test_with_no_console_windows_shows_the_error_in_a_box(monkeypatch):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _, text, *rest: shown.append(text))
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", r"C:\Python\pythonw.exe")
        patch.setattr(sys, "stderr", None)
        assert main(["gone.lesson.json"]) == 2
    assert shown == ["There is no file or command called gone.lesson.json (see --help)."]


def test_a_window_that_cannot_be_built_is_reported_and_logged(tmp_path):
    broken = (
        "from recursion_desktop.shell import app; app.Window = lambda: 1 / 0\n"
        "from recursion_desktop.commands import main; raise SystemExit(main([]))"
    )
    ran = subprocess.run([sys.executable, "-c", broken], capture_output=True, encoding="utf-8")
    log = tmp_path / "home" / "log.txt"
    assert ran.returncode == 3
    assert "could not open" in ran.stderr and str(log) in ran.stderr
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
