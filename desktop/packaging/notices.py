"""NOTICES.txt and the `licences` folder, made from what a download really holds."""

import json
import re
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont

from tools import HERE, LINUX, WINDOWS, System, from_conda

_COMMON_TEXTS = Path("/usr/share/common-licenses")  # Debian's copies.
# The wheels of Graphviz and Qt carry libraries without their licences. conda-forge has the texts.
# A library is known by the start of its file's name.
_CARRIED = {
    "Xau": "xorg-libxau",
    "Xpm": "xorg-libxpm",
    "brotli": "libbrotlicommon",
    "bz2": "bzip2",
    "cairo": "cairo",
    "expat": "libexpat",
    "ffi": "libffi",
    "fontconfig": "fontconfig",
    "freetype": "freetype",
    "fribidi": "fribidi",
    "gd": "libgd",
    "gio|glib|gmodule|gobject": "libglib",
    "graphite2": "graphite2",
    "gts": "gts",
    "harfbuzz": "harfbuzz",
    "iconv": "libiconv",
    "jbig": "jbig",
    "jpeg": "libjpeg-turbo",
    "ltdl": "libltdl",
    "lzma": "liblzma",
    "pango": "pango",
    "pcre2": "pcre2",
    "pixman": "pixman",
    "png": "libpng",
    "sharpyuv|webp": "libwebp-base",
    "tiff": "libtiff",
    "uuid": "libuuid",
    "xcb": "libxcb",
    "zlib": "libzlib",
}
_IN_QT = "double-conversion freetype harfbuzz icu libjpeg-turbo libpng libtiff libwebp-base pcre2"
_COVERED_BY_COMMON_TEXTS = {
    "cdt|cgraph|gvc|gvplugin|gvpr|pathplan|xdot": "Graphviz, EPL-2.0",
    "datrie|intl|thai": "LGPL-2.1-or-later",
    "getopt": "LGPL-3.0",
    "msvcp": "Microsoft Visual C++ runtime",
}


def write_notices(work: Path, app: Path, system: System, binaries: Iterable[Path]) -> None:
    """`binaries` are the files of conda-forge's packages that stay in the download."""
    runtime, texts = app / "runtime", app / "licences"
    packages = system.packages(runtime)
    texts.mkdir()
    for name in ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3"):
        shutil.copy(_COMMON_TEXTS / name, texts / f"{name}.txt")
    if system is WINDOWS:  # recursion-lab.exe, and the other launcher and the installer.
        shutil.copy(packages / "pip/_vendor/distlib/LICENSE.txt", texts / "distlib.txt")
        shutil.copy("/usr/share/doc/nsis/copyright", texts / "NSIS.txt")

    kept = {path.name for path in binaries}
    python = [
        f"{record['name']} {record['version']}: {_copy_licence(record, texts)}"
        for record in _conda_records(runtime)
        if kept & {Path(file).name for file in record["files"]} and record["name"] != "ucrt"
    ]
    wheels = {each.name: each for each in distributions(path=[str(packages)]) if each.name != "pip"}
    notices = (HERE / "notices.txt").read_text(encoding="utf-8")
    notices = notices.format(
        version=wheels.pop("recursion-lab").version,
        packages=packages.relative_to(app).as_posix(),
        python=_listed(python),
        wheels=_listed(_describe(wheel, texts) for wheel in wheels.values()),
        carried=_listed(_carried(work, packages / "pygraphviz.libs", texts)),
        fonts=_listed(_font(path, texts) for path in packages.glob("**/fonts/*.[ot]tf")),
    )
    (app / "NOTICES.txt").write_text(notices, encoding="utf-8")


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"  {line}" for line in sorted(lines, key=str.lower))


def _conda_records(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in folder.glob("conda-meta/*.json")]


def _copy_licence(record: dict[str, Any], texts: Path) -> str:
    source = Path(record["extracted_package_dir"], "info/licenses")
    if record["license"] != "blessing":  # SQLite is in the public domain, and has no text.
        shutil.copytree(source, texts / record["name"], dirs_exist_ok=True)
    return str(record["license"])


def _describe(wheel: Distribution, texts: Path) -> str:
    facts = wheel.metadata.json
    classified = [line.split(" :: ")[-1] for line in facts.get("classifier", []) if "Licen" in line]
    stated = facts.get("license_expression") or ", ".join(classified) or facts.get("license")
    licence = str(stated or "see its text").splitlines()[0]
    has_text = any(re.search("LICEN|COPYING", str(file).upper()) for file in wheel.files or [])
    if not has_text and licence.startswith("MIT"):
        author = facts.get("author") or facts["author_email"]
        terms = (HERE / "mit.txt").read_text(encoding="utf-8")
        (texts / f"{wheel.name}.txt").write_text(f"Copyright (c) {author}\n\n{terms}", "utf-8")
    elif not has_text and "GPL" not in licence:
        sys.exit(f"{wheel.name} comes without the text of its licence, {licence}.")
    return f"{wheel.name} {wheel.version}: {licence}"


def _carried(work: Path, folder: Path, texts: Path) -> list[str]:
    wanted = {*_CARRIED.values(), *_IN_QT.split()}
    sources = from_conda(work / "licences", LINUX, "--no-deps", *wanted)
    records = {record["name"]: record for record in _conda_records(sources)}
    for name in _IN_QT.split():
        _copy_licence(records[name], texts)
    lines = []
    for library in folder.iterdir():
        for start, source in (_CARRIED | _COVERED_BY_COMMON_TEXTS).items():
            if re.match(f"(lib)?({start})", library.name):
                if source in records:
                    source += f", {_copy_licence(records[source], texts)}"
                lines.append(f"{library.name}: {source}")
                break
        else:
            sys.exit(f"The licence of {library.name} is not known. Add it to {__file__}.")
    return lines


def _font(path: Path, texts: Path) -> str:
    """A font states its own copyright and licence."""
    with TTFont(path) as font:
        holder, name, licence = (font["name"].getDebugName(number) for number in (0, 4, 13))
    (texts / f"{path.stem}.txt").write_text(f"{holder}\n\n{licence}\n", encoding="utf-8")
    return f"{name}: licences/{path.stem}.txt"
