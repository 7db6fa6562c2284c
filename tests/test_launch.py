"""launch.py, run for real on a copy of the project whose one pin is a wheel made here."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from recursion_desktop import __version__

ROOT = Path(__file__).parents[1]
SETTING_UP = "Setting up"


def make_wheel(folder, version):
    """A stand-in for pytest, which prints how it was called and fails."""
    main = f"import os, sys; print({version}, os.environ['QT_QPA_PLATFORM'], *sys.argv[1:])"
    info = f"pytest-{version}.dist-info"
    with zipfile.ZipFile(folder / f"pytest-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pytest.py", f"{main}; sys.exit(5)")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: pytest\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Année 2, groupe B" / "lab"
    for source in ("core", "desktop"):
        shutil.copytree(ROOT / source, folder / source, ignore=shutil.ignore_patterns("__py*"))
    shutil.copy(ROOT / "launch.py", folder)
    (folder / "requirements.txt").write_text("pytest==1\n")
    return folder


@pytest.fixture
def launch(tmp_path):
    """Runs from another folder, where pip sees only the wheels in it and no package manager."""
    (tmp_path / "argparse.py").write_text("raise SystemExit('a stray file was imported')")
    environment = {name: value for name, value in os.environ.items() if "PIP_" not in name}
    environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri(), "PATH": ""}
    environment |= {"PIP_CONFIG_FILE": os.devnull, "QT_QPA_PLATFORM": "xcb"}

    def run(project, *words, **variables):
        command = [sys.executable, project / "launch.py", *words]
        options = {"cwd": tmp_path, "env": environment | variables, "errors": "replace"}
        return subprocess.run(command, capture_output=True, **options)

    return run


def test_the_environment_is_made_once_and_mended_when_needed(project, launch, tmp_path):
    offline = launch(project, "--version")
    assert (offline.returncode, offline.stdout) == (2, "")
    assert "check the network" in offline.stderr.splitlines()[-1]

    make_wheel(tmp_path, 1)
    assert not list(project.glob(".venv*"))
    (project / ".venv" / "half-written").mkdir(parents=True)
    (project / ".venv-unfinished-1").mkdir()
    first = launch(project, "--version")
    assert (first.returncode, first.stdout) == (0, f"recursion-lab {__version__}\n")
    assert not (project / ".venv" / "half-written").exists()
    assert [folder.name for folder in project.glob(".venv*")] == [".venv"]
    scripts = next(project.glob(".venv/*/activate")).parent
    subprocess.run([scripts / "pip", "--version"], check=True)
    subprocess.run([scripts / "python", "-Ic", "import recursion_desktop"], check=True)

    next(tmp_path.glob("*.whl")).unlink()
    project = project.rename(tmp_path / "moved")
    tests = launch(project, "test", "-k", "two words")
    assert (tests.returncode, tests.stderr) == (5, "")
    assert re.fullmatch(r"1 offscreen -n auto .* -k two words\n", tests.stdout)

    mistake = launch(project, "nonsense")
    assert mistake.returncode == 2
    assert mistake.stderr.startswith("There is no file or command called nonsense")

    # Python skips the .pth in an iCloud folder.
    next(project.glob(".venv/**/recursion_lab.pth")).unlink()
    child = "from recursion_core.children import Child; print(*Child('-c', CODE).output())"
    code = "import recursion_core; print(end='found')"
    (project / "desktop/recursion_desktop/__main__.py").write_text(f"CODE = {code!r}; {child}")
    hidden = launch(project, "--version")
    assert (hidden.stdout, hidden.stderr) == ("b'found'\n", "")

    (project / "requirements.txt").write_text("pytest==2\n")
    (project / ".venv").rename(project / ".venv-replaced")  # A swap that was cut short.
    outdated = launch(project, "--version")
    assert (outdated.returncode, outdated.stdout) == (0, "b'found'\n")
    assert outdated.stderr.endswith("Starting with the packages from before.\n")
    assert launch(project, "test").returncode == 2

    make_wheel(tmp_path, 2)
    updated = launch(project, "test")
    assert SETTING_UP in updated.stderr
    assert updated.stdout.startswith("2 offscreen")
    assert [folder.name for folder in project.glob(".venv*")] == [".venv"]


@pytest.fixture
def launcher(project, monkeypatch):
    """The launcher as a module, beside an environment that works and has older pins."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    spec = importlib.util.spec_from_file_location("launcher", project / "launch.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    (module.VENV / module.PYTHON).parent.mkdir(parents=True)
    (module.VENV / "lib/python3/site-packages/PySide6/Qt/plugins").mkdir(parents=True)
    (module.VENV / module.INSTALLED_PINS).write_text("older pins")
    module.succeeds = lambda *command, shown=False: True
    return module


@pytest.mark.parametrize("fault", [KeyboardInterrupt, OSError])
def test_an_update_that_fails_midway_leaves_the_environment_whole(launcher, project, fault):
    def install(venv, *options):
        if "--dry-run" not in options:
            shutil.rmtree(venv / "lib")
            raise fault

    launcher.install, before = install, set(project.rglob("*"))
    with pytest.raises(fault):
        launcher.prepare_environment(exactly=True)
    assert set(project.rglob("*")) == before


def test_on_a_mac_the_plugins_are_unhidden(launcher, project, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    commands = []
    launcher.succeeds = lambda *command, shown=False: not commands.append(command)
    launcher.hand_over = lambda *_: commands[-1]
    assert launcher.main([]) == ("chflags", "-R", "nohidden", *project.rglob("plugins"))


@pytest.mark.skipif(sys.platform != "linux", reason="only the Linux archive is checked")
def test_a_download_tells_too_old_a_system_what_is_needed():
    script = "import platform, runpy, sys; platform.libc_ver = lambda: ('glibc', '2.31'); "
    script += "runpy.run_path(sys.argv.pop())"
    command = [sys.executable, "-c", script, "--version", ROOT / "desktop/packaging/start.py"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 2
    assert re.fullmatch(r"Recursion Lab needs glibc .* this system has 2\.31\.\n", run.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")
def test_a_missing_library_is_installed_by_root_and_named_to_others(project, launch, tmp_path):
    make_wheel(tmp_path, 1)
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "libEGL.so.1").touch()  # Found before the real one, and cannot be loaded.
    (tools / "apt-get").write_text(f'#!/bin/sh\necho "$@" >> {tools}/log; rm -f {tools}/libEGL*')
    (tools / "apt-get").chmod(0o755)

    run = launch(project, "test", PATH=f"{tools}:{os.defpath}", LD_LIBRARY_PATH=str(tools))
    if os.geteuid() == 0:
        assert (tools / "log").read_text("utf-8").startswith("update\ninstall -y libegl1")
        assert run.stdout.startswith("1 offscreen")
    else:
        assert "sudo apt-get install -y libegl1" in run.stderr.splitlines()[-1]
        assert run.returncode == 2


def test_an_old_python_is_told_what_is_needed():
    script = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path(sys.argv[1])"
    run = subprocess.run([sys.executable, "-c", script, ROOT / "launch.py"], capture_output=True)
    assert run.returncode == 1
    assert run.stderr.startswith(b"Recursion Lab needs Python 3.11 or newer")


def test_too_new_a_python_is_told_so_before_anything_is_made(project):
    script = "import runpy, sys; sys.version_info = (3, 99, 0); "
    script += "runpy.run_path(sys.argv[1], run_name='__main__')"
    command = [sys.executable, "-c", script, project / "launch.py"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 2
    assert re.fullmatch(r"On .* needs Python 3.1\d to 3.1\d, and this is 3.99\..*\n", run.stderr)
    assert not list(project.glob(".venv*"))


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "x86_64"), ("darwin", "arm64")],
)
def test_every_dependency_has_one_pin_that_suits_it(system, machine, python):
    where = {"sys_platform": system, "platform_machine": machine, "python_full_version": python}

    def applying(lines):
        needs = [Requirement(line) for line in lines if not line.startswith("#")]
        return [need for need in needs if not need.marker or need.marker.evaluate(where)]

    pins = applying((ROOT / "requirements.txt").read_text("utf-8").splitlines())
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for need in applying(declared["dependencies"] + declared["optional-dependencies"]["checks"]):
        [pin] = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
        assert str(pin.specifier).removeprefix("==") in need.specifier
