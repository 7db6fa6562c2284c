from types import SimpleNamespace

import pytest

from recursion_core.errors import InputError
from recursion_desktop import system_check


@pytest.fixture
def complaint(monkeypatch):
    """What is said on a pretended system, or "" if it will do."""

    def ask(system, machine, release, python, bits=64, free_threaded=0, build=19045):
        pretended = {
            "sys": SimpleNamespace(
                platform=system,
                maxsize=2 ** (bits - 1) - 1,
                version_info=(3, python, 0),
                implementation=SimpleNamespace(name="cpython"),
                getwindowsversion=lambda: SimpleNamespace(build=build),
            ),
            "platform": SimpleNamespace(
                machine=lambda: machine,
                mac_ver=lambda: (release, (), machine),
                libc_ver=lambda: release.partition(" ")[::2],
            ),
            "sysconfig": SimpleNamespace(
                get_platform=lambda: machine, get_config_var={"Py_GIL_DISABLED": free_threaded}.get
            ),
        }
        for name, module in pretended.items():
            monkeypatch.setattr(system_check, name, module)
        try:
            system_check.require_supported()
            if system == "win32":
                system_check.require_window()
        except InputError as error:
            return str(error)
        return ""

    return ask


@pytest.mark.parametrize(
    "system",
    [
        ("linux", "x86_64", "glibc 2.34", 11),
        ("linux", "aarch64", "glibc 2.100", 15),
        ("win32", "win-amd64", "", 15),
        ("win32", "win-arm64", "", 12),
        ("darwin", "arm64", "26.1", 15),
        ("darwin", "x86_64", "14.0", 13),
        ("darwin", "x86_64", "10.16", 11),
    ],
)
def test_a_supported_system_hears_nothing(complaint, system):
    assert complaint(*system) == ""


@pytest.mark.parametrize(
    ("system", "said"),
    [
        (("linux", "x86_64", "glibc 2.31", 11), "glibc 2.34 or newer, and this system has 2.31."),
        (("linux", "x86_64", "musl 1.2.5", 11), "glibc 2.34 or newer, and this system has none."),
        (("linux", "riscv64", "glibc 2.40", 11), "and this is riscv64-linux."),
        (("linux", "x86_64", "glibc 2.40", 16), "Python 3.11 to 3.15, and this is 3.16."),
        (("darwin", "x86_64", "15.1", 14), "Intel Mac, Recursion Lab needs Python 3.11 to 3.13"),
        (("darwin", "arm64", "13.6.1", 12), "macOS 14 or newer, and this system has 13.6.1."),
        (("win32", "win-arm64", "", 11), "Python 3.12 to 3.14, and this is 3.11."),
        (("win32", "win32", "", 12, 32), "needs a 64-bit Python"),
        (("win32", "win-amd64", "", 14, 64, 1), "free-threaded"),
        (("win32", "win-amd64", "", 12, 64, 0, 14393), "Windows 10, version 1809"),
    ],
)
def test_an_unsupported_system_is_told_what_is_needed(complaint, system, said):
    assert said in complaint(*system)
