"""The portable zip and the installer."""

import io
import shutil
import zipfile
from pathlib import Path

from icon import write_icon
from notices import write_notices
from recursion_desktop import __version__
from runtime import byte_compile, install_app, linked_from, matching, prune
from tools import HERE, PYTHON, WINDOWS, from_conda, remove, run

NEEDS = ("makensis", "objdump", "zip")
FOLDER = "Recursion Lab"

_MOST_INSTALLER_BYTES = 120_000_000
_UNUSED = """
    Library Scripts Tools bin conda-meta etc include libs share
    api-ms-*.dll ucrtbase.dll vcamp140.dll vccorlib140.dll
"""  # The C library is part of Windows. The C++ one is not, and stays beside python.exe for Numba.


def build(work: Path, into: Path, quick: bool) -> list[Path]:
    app = work / "windows" / FOLDER
    remove(app)
    runtime = from_conda(app / "runtime", WINDOWS, f"python={PYTHON}", "pip")
    install_app(work, runtime, WINDOWS)
    _write_launchers(app)
    modules = runtime / "DLLs"
    remove(*matching(modules, "_tkinter.* _test* _ctypes_test.* xxlimited*"))
    for library in linked_from(modules.glob("*.pyd"), runtime / "Library/bin"):
        if not (runtime / library.name).exists():
            shutil.copy(library, modules)
    write_notices(work, app, WINDOWS, matching(runtime, "*.exe *.dll DLLs/*"))
    remove(*matching(runtime, _UNUSED))
    prune(runtime, WINDOWS)
    byte_compile(work, runtime, WINDOWS)

    name = f"recursion-lab-{__version__}-windows"
    portable, installer = into / f"{name}.zip", into / f"{name}-setup.exe"
    remove(portable, installer)
    run("zip", "-qr", "-1" if quick else "-6", portable, FOLDER, folder=app.parent)
    _make("installer.nsi", app, installer, f"-XSetCompressor {'zlib' if quick else '/SOLID lzma'}")
    if not quick and installer.stat().st_size > _MOST_INSTALLER_BYTES:
        raise SystemExit(f"{installer} is over {_MOST_INSTALLER_BYTES:,} bytes.")
    return [portable, installer]


def _write_launchers(app: Path) -> None:
    write_icon(app / "runtime/icon.ico")
    _make("launcher.nsi", app, app / "Recursion Lab.exe")
    # For a terminal, what pip makes: distlib's stub, a line that names Python, and a zipped script.
    stub = WINDOWS.packages(app / "runtime") / "pip/_vendor/distlib/t64.exe"
    command = app / "recursion-lab.exe"
    command.write_bytes(stub.read_bytes() + b"#!<launcher_dir>\\runtime\\python.exe -I\r\n")
    with command.open("ab") as file, io.BytesIO() as script:
        with zipfile.ZipFile(script, "w") as archive:
            archive.write(HERE / "start.py", "__main__.py")
        file.write(script.getvalue())


def _make(script: str, app: Path, output: Path, *options: str) -> None:
    names = [f"-DAPP={app}", f"-DOUTPUT={output}", f"-DVERSION={__version__}"]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *names, *options, HERE / script)
