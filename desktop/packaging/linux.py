"""The Linux archive."""

import shutil
from pathlib import Path

from notices import write_notices
from recursion_desktop import __version__
from recursion_resources import ROOT
from runtime import byte_compile, install_app, linked_from, matching, prune
from tools import HERE, LINUX, PYTHON, from_conda, remove, run

NEEDS = ("objdump", "xz")
FOLDER = "recursion-lab"

# What Qt needs and a desktop may lack. Python finds these first, as they are beside its own.
_CONDA_PACKAGES = "libegl libgl libxkbcommon xcb-util-cursor xcb-util-keysyms xcb-util-wm"
_BROUGHT = """
    libEGL.so.1 libGL.so.1 libX11-xcb.so.1 libxkbcommon-x11.so.0 libxcb-cursor.so.0
    libxcb-icccm.so.4 libxcb-keysyms.so.1 libxcb-randr.so.0 libxcb-shape.so.0 libxcb-sync.so.1
    libxcb-xfixes.so.0
"""


def build(work: Path, into: Path, quick: bool) -> list[Path]:
    app = work / "linux" / FOLDER
    remove(app)
    runtime = from_conda(app / "runtime", LINUX, f"python={PYTHON}", *_CONDA_PACKAGES.split())
    install_app(work, runtime, LINUX)
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    shutil.copy(ROOT / "icon.svg", runtime)

    python, libraries = runtime / f"bin/python{PYTHON}", runtime / "lib"
    modules = runtime / LINUX.library / "lib-dynload"
    # readline goes because it is under the GPL, and serves only a prompt.
    remove(*matching(modules, "_tkinter.* _test* _ctypes_test.* xx* readline.*"))
    brought = {libraries / name for name in _BROUGHT.split()}
    brought |= linked_from([python, *modules.iterdir(), *brought], libraries)
    # These come with the system's own data and drivers, which must match them.
    brought -= {libraries / "libX11.so.6", libraries / "libgcc_s.so.1"}
    write_notices(work, app, LINUX, [python, *brought])
    for library in brought:  # A USB stick may not hold links.
        library.resolve(strict=True).replace(library)
    kept = {*brought, python, runtime / LINUX.library, *matching(runtime, "bin lib *.py *.svg")}
    remove(*set(matching(runtime, "* bin/* lib/*")) - kept)
    python.rename(runtime / "bin/python")
    prune(runtime, LINUX)
    byte_compile(work, runtime, LINUX)

    archive = into / f"recursion-lab-{__version__}-linux.tar.xz"
    packer = f"--use-compress-program=xz -T0 {'-0' if quick else '-2'}"
    run("tar", "-cf", archive, packer, "--owner=0", "--group=0", FOLDER, folder=app.parent)
    return [archive]
