import socket
import subprocess
import sys

import psutil
import pytest

from recursion_core.saving import replacing, save_text

WRITER = """
import os, sys
from pathlib import Path
from recursion_core.saving import replacing
with replacing(Path(sys.argv[1])) as draft:
    draft.write_text("new")
    print(os.getpid(), flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def writer(tmp_path):
    """Another process, in the middle of replacing slides.pdf."""
    (tmp_path / "slides.pdf").write_text("old")
    command = [sys.executable, "-c", WRITER, tmp_path / "slides.pdf"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.interpreter = psutil.Process(int(process.stdout.readline()))
        yield process


def kill(writer):
    writer.interpreter.kill()  # On Windows, a virtual environment's Python is a launcher's child.
    writer.wait()


def contents(folder):
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()}


def test_the_next_save_removes_a_killed_writers_draft(writer, tmp_path):
    kill(writer)
    assert sorted(contents(tmp_path).values()) == ["new", "old"]
    save_text(tmp_path / "notes.txt", "notes")
    assert contents(tmp_path) == {"slides.pdf": "old", "notes.txt": "notes"}


def test_a_live_writer_keeps_its_draft(writer, tmp_path):
    save_text(tmp_path / "notes.txt", "notes")
    writer.communicate()
    assert contents(tmp_path) == {"slides.pdf": "new", "notes.txt": "notes"}


def test_two_saves_in_one_process_leave_each_other_alone(tmp_path):
    with replacing(tmp_path / "a") as draft:
        draft.write_text("a")
        save_text(tmp_path / "b", "b")
    assert contents(tmp_path) == {"a": "a", "b": "b"}


def test_another_machines_draft_stays(writer, tmp_path, monkeypatch):
    kill(writer)
    before = contents(tmp_path)
    monkeypatch.setattr(socket, "gethostname", lambda: "the-lectern")
    save_text(tmp_path / "notes.txt", "notes")
    assert contents(tmp_path) == before | {"notes.txt": "notes"}


def test_files_that_only_look_like_drafts_stay(writer, tmp_path):
    kill(writer)
    (draft,) = tmp_path.glob(".*")
    names = ["film.part", ".0123456789ab.part.pdf", draft.name + ".kept", draft.name[1:]]
    for name in names:
        (tmp_path / name).write_text("mine")
    save_text(tmp_path / "slides.pdf", "newer")
    assert contents(tmp_path) == dict.fromkeys(names, "mine") | {"slides.pdf": "newer"}
