"""The outside programs that make a Python for Windows or Linux, on a Linux machine."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PYTHON = "3.13"

# Each program, and the Debian packages that it takes.
_PACKAGES = {
    "as": "binutils",
    "makensis": "nsis",
    "objdump": "binutils",
    "openbox": "openbox",
    "wine": "wine wine64",
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "xz": "xz-utils",
    "zip": "zip",
    "unzip": "unzip",
}


@dataclass(frozen=True)
class System:
    conda_platform: str
    wheel_platform: str
    library: str  # The standard library's folder in a runtime.

    def packages(self, runtime: Path) -> Path:
        return runtime / self.library / "site-packages"


WINDOWS = System("win-64", "x86_64-pc-windows-msvc", "Lib")
LINUX = System("linux-64", "x86_64-manylinux_2_34", f"lib/python{PYTHON}")


def require(*programs: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, to fetch Python from conda-forge.")
    if missing := sorted({_PACKAGES[name] for name in programs if not shutil.which(name)}):
        sys.exit(f"First run: sudo apt-get install --no-install-recommends {' '.join(missing)}")


def run(*words: str | Path, folder: Path | None = None, given: str = "") -> str:
    """Returns what the program printed. Its failure ends this program."""
    done = subprocess.run(words, cwd=folder, input=given, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{Path(words[0]).name} failed with status {done.returncode}.")
    return done.stdout


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def from_conda(folder: Path, system: System, *wanted: str) -> Path:
    remove(folder)
    options = ["--yes", "--quiet", "--always-copy", "--override-channels", "-c", "conda-forge"]
    run(
        "micromamba", "create", *options, "--platform", system.conda_platform, "-p", folder, *wanted
    )
    return folder


def host_python(work: Path) -> Path:
    """A Python for this machine, with uv. It is of the downloads' version, to byte-compile them."""
    folder = work / "host"
    if not (folder / "bin/uv").exists():
        from_conda(folder, LINUX, f"python={PYTHON}", "pip")
        run(
            folder / "bin/python",
            "-m",
            "pip",
            "install",
            "--quiet",
            "--root-user-action=ignore",
            "uv",
        )
    return folder / "bin/python"


def uv(work: Path, *words: str | Path) -> None:
    python = host_python(work)
    run(python.with_name("uv"), *words, "--quiet", "--python", python, folder=CHECKOUT)


def install_wheels(work: Path, runtime: Path, system: System, *wanted: str | Path) -> None:
    platform = ["--python-platform", system.wheel_platform, "--only-binary", ":all:"]
    target = ["--target", str(system.packages(runtime)), "--link-mode", "copy"]
    uv(work, "pip", "install", *platform, *target, "--constraint", "requirements.txt", *wanted)


def libraries_needed(binary: Path) -> set[str]:
    """The names that a Windows or Linux binary links to."""
    return set(re.findall(r"(?:DLL Name:|NEEDED) +(\S+)", run("objdump", "-p", binary)))
