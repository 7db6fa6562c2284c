import sys

import pytest

from recursion_core.errors import InputError
from recursion_desktop import system_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def system(monkeypatch):
    """A system with one package manager, and every library but those named."""

    def pretend(manager, *missing):
        monkeypatch.setattr(system_check.shutil, "which", lambda name: name == manager)
        monkeypatch.setattr(system_check, "_load", lambda name: name not in missing)

    return pretend


def test_no_display_is_said_in_a_sentence():
    with pytest.raises(InputError, match="There is no display"):
        system_check.require_window()


def test_a_display_that_does_not_answer_is_named(monkeypatch, system):
    system("apt-get")
    monkeypatch.setenv("DISPLAY", "malformed")
    with pytest.raises(InputError, match="the display malformed does not answer"):
        system_check.require_window()


def test_a_wayland_display_that_has_gone_is_no_display(monkeypatch, tmp_path):
    if system_check.missing_libraries(["libwayland-client.so.0"]):
        pytest.skip("Wayland is not installed")
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    with pytest.raises(InputError, match="There is no display"):
        system_check.require_window()


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install -y libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "libEGL.so.1 and libxcb-cursor.so.0, which this system lacks."),
    ],
)
def test_missing_libraries_come_with_the_remedy(monkeypatch, system, manager, advice):
    system(manager, "libEGL.so.1", "libxcb-cursor.so.0")
    monkeypatch.setenv("DISPLAY", "malformed")
    with pytest.raises(InputError) as caught:
        system_check.require_window()
    assert str(caught.value).endswith(advice)


def test_drawing_offscreen_needs_only_the_drawing_libraries(monkeypatch, system):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    for require in (system_check.require_offscreen, system_check.require_window):
        system("apt-get", "libxcb-cursor.so.0")
        require()
        system("apt-get", "libGL.so.1")
        with pytest.raises(InputError, match=r"libgl1$"):
            require()


def test_a_library_is_looked_for_on_the_real_system():
    assert system_check.missing_libraries(["libGL.so.1", "libabsent.so.9"]) == ["libabsent.so.9"]
