"""Sets up Wine with a Windows Python, and runs the test suite there. Other words go to pytest."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from tools import CHECKOUT, PYTHON, WINDOWS, from_conda, install_wheels, require, run

NEEDS = ("wine", "as", "objdump")

_NO_DIALOGS = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"
# Two libraries are mended below. Every os.stat would wait for the mount manager, and `platform`
# for WMI.
OVERRIDES = f"{_NO_DIALOGS};ucrtbase=n,b;mscms=n;mountmgr.sys,wbemprox=d"
_COLOUR_FUNCTIONS = (
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "OpenColorProfileW",
    "WcsCreateIccProfile",
)


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


class Wine:
    """A prefix that supplies what Windows 10 has and Wine 8 lacks. None of that is shipped."""

    def __init__(self, work: Path, prefix: Path | None = None) -> None:
        self._work = work
        self.prefix = prefix or work / "wine"
        self.runtime = work / "wine-python"
        self._system32 = self.prefix / "drive_c/windows/system32"

    def run(self, *words: str | Path, folder: Path = CHECKOUT, **variables: str) -> int:
        """Runs a Windows program, passing on what it prints. Returns its exit status."""
        # Python under Wine cannot start with a file as its output, so it gets a pipe.
        process = subprocess.Popen(
            ["wine", *words],
            cwd=folder,
            env=self.environment(variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        relay = threading.Thread(target=_pass_on, args=(process.stdout,), daemon=True)
        relay.start()
        status = process.wait()
        relay.join(1)  # Wine's services may hold the pipe open long after.
        return status

    def environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        ours = {"WINEPREFIX": str(self.prefix), "WINEDLLOVERRIDES": OVERRIDES, "LC_ALL": "C.UTF-8"}
        given = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
        return {"WINEDEBUG": "-all", **given, **ours, **variables}

    def set_up_python(self) -> None:
        """It has the pins, and imports from the checkout."""
        if not (self.runtime / "python.exe").exists():
            from_conda(self.runtime, WINDOWS, f"python={PYTHON}")
        install_wheels(self._work, self.runtime, WINDOWS, "-r", "requirements.txt")
        lines = [windows_path(CHECKOUT / name) for name in ("core", "desktop", "resources")]
        lines.append("import _winapi; vars(_winapi).pop('CopyFile2', None)")  # Wine lacks it.
        (WINDOWS.packages(self.runtime) / "checkout.pth").write_text("\n".join(lines) + "\n")

    def set_up_prefix(self) -> None:
        ready = self.prefix / "ready"
        if ready.exists():
            return
        self.set_up_python()  # The remedies take from it.
        for words in (("wineboot", "--init"), ("winecfg", "-v", "win10")):
            if self.run(*words, folder=self._work, WINEDLLOVERRIDES=_NO_DIALOGS):
                sys.exit(f"Wine's {words[0]} failed.")
        self._add_icu()
        self._add_colour_profiles()
        # Rust's source of random bytes, for the workbook reader. The older function is the same.
        self._link("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])
        (self._system32 / "ucrtbase.dll").unlink()  # Wine's has no crealf, which NumPy calls.
        shutil.copy(self.runtime / "ucrtbase.dll", self._system32)
        self.stop()
        ready.touch()

    def stop(self) -> None:
        """Ends this prefix's programs and services, and has its registry written."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment({}))

    def _add_icu(self) -> None:
        """Windows' own ICU has no version in its names, so each is forwarded to conda-forge's."""
        folder = from_conda(self._work / "wine-icu", WINDOWS, "icu") / "Library/bin"
        [library] = folder.glob("icuuc[0-9]*.dll")
        version = library.stem.removeprefix("icuuc")
        for name in (library.name, f"icudt{version}.dll"):
            shutil.copy(folder / name, self._system32)
        imports = run("objdump", "-p", WINDOWS.packages(self.runtime) / "PySide6/Qt6Core.dll")
        table = imports.partition("DLL Name: icuuc.dll")[2].partition("\n\n")[0]
        names = re.findall(r"\d+ +(\w+)$", table, re.MULTILINE)
        self._link("icuuc", [f"{name} = {library.stem}.{name}_{version}" for name in names])

    def _add_colour_profiles(self) -> None:
        """Qt cannot load without these functions, and carries on when they fail."""
        self._link("mscms", [f"{name} = fail" for name in _COLOUR_FUNCTIONS])

    def _link(self, name: str, exports: list[str]) -> None:
        code, listing = self._work / "fail.o", self._work / f"{name}.def"
        run("as", "-o", code, given=".globl fail\nfail: xor %eax, %eax\nret\n")
        run("objcopy", "-O", "pe-x86-64", "--only-section", ".text", code)
        listing.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]))
        library = self._system32 / f"{name}.dll"
        run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, code, listing)


def _pass_on(pipe: IO[bytes]) -> None:
    while chunk := pipe.read(4096):
        os.write(sys.stdout.fileno(), chunk)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--work", type=Path, default=CHECKOUT / "build", help="where Wine is kept")
    parser.add_argument("--window", action="store_true", help="open the app instead")
    args, words = parser.parse_known_args()
    require(*NEEDS)
    args.work.mkdir(parents=True, exist_ok=True)
    wine = Wine(args.work.resolve())
    wine.set_up_prefix()
    wine.set_up_python()
    module = "recursion_desktop" if args.window else "pytest"
    return wine.run(wine.runtime / "python.exe", "-u", "-m", module, *words)


if __name__ == "__main__":
    sys.exit(main())
