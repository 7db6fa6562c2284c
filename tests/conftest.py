import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from recursion_desktop.commands import main
from recursion_resources import ROOT
from wine_faults import FAULTS, UNDER_WINE

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There the offscreen platform knows no system font, and warns of it.
    os.environ.setdefault("QT_QPA_FONTDIR", str(ROOT / "fonts"))
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # So that presenting asks nothing of the real desktop.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside_data():
    """Reference data that cannot be shipped with the project."""
    beside = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("RECURSION_LAB_DATA", beside))
    if not folder.is_dir():
        pytest.skip("the outside reference data is absent; RECURSION_LAB_DATA names its folder")
    return folder


@pytest.fixture(scope="session", autouse=True)
def unhurried_programs():
    """A run of Your Code is limited by the clock, so a slow machine would record less."""
    with pytest.MonkeyPatch.context() as patch:
        for limit in ("MOST_SECONDS", "_GROWTH_SECONDS"):
            patch.setattr(f"recursion_core.programs.recording.{limit}", 120)
        yield


@pytest.fixture
def every_check(monkeypatch):
    """`paced` spaces its checks by the clock, so a faster machine would count fewer."""
    monkeypatch.setattr("recursion_core.progress._SECONDS_BETWEEN_CHECKS", 0)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(capsys):
    """Runs `recursion-lab WORD...` in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run


def pytest_collection_modifyitems(items):
    for item in items if UNDER_WINE else ():
        if reason := FAULTS.get(f"{item.path.name}::{item.name}"):
            item.add_marker(pytest.mark.skip(reason=f"Wine: {reason}"))
