import pytest

from recursion_core.lessons.demos import record_scene
from recursion_core.programs.running import run_program


@pytest.fixture
def play():
    def run(source, call="", typed="", folder=None):
        return record_scene(run_program(source, call, typed, folder))

    return run
