import pytest

from recursion_core.lessons.files import write_lesson


@pytest.fixture
def written(command, tmp_path):
    """Exports a lesson by the command, and gives the file and the outcome."""

    def run(lesson, name, *flags):
        write_lesson(tmp_path / "a.lesson.json", lesson)
        outcome = command(
            "export", tmp_path / "a.lesson.json", "--to", tmp_path / name, "--json", *flags
        )
        assert outcome.status == 0, outcome.err
        return tmp_path / name, outcome

    return run
