# mypy: ignore-errors
# ruff: noqa: E402
"""The part of the smoke test that a download's own Python runs, writing in the current folder.

The app starts as it does from a launcher, and `use_the_window` takes the place of its event loop.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

from recursion_desktop.system_check import require_window

require_window()  # As in a real start, this loads the libraries before Qt does.

import psutil
from PIL import Image
from PySide6.QtWidgets import QApplication

from recursion_core.lessons.pictures import pdf_pages
from recursion_core.progress import Progress
from recursion_desktop import commands
from recursion_desktop.export.formats import FORMATS
from recursion_desktop.shell.app import Application
from recursion_desktop.shell.guide import Guide
from recursion_desktop.shell.window import Window
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.workspace.settings import data_folder

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from driving import caption, choose, click, click_spot, press, settle, type_into, wait_until
from making_workbooks import write_xlsx

APP = Path(sys.prefix).parent
STANDARD_MODULES = """
    array asyncio bisect bz2 collections copy csv ctypes dataclasses datetime decimal doctest enum
    fractions functools graphlib hashlib heapq itertools json logging lzma math operator pickle
    pprint queue random re sqlite3 ssl statistics string textwrap timeit typing unicodedata
    unittest uuid xml.parsers.expat zipfile zlib
"""
LESSON = {
    "format": 2,
    "title": "Łódź",
    "slides": [
        {"heading": "Cost", "text": "$$T(n) = \\frac{n}{2}$$\n\n```java\nint n = 1;\n```"},
        {"scenes": [{"demo": "mergesort", "options": {"items": "3 1 2"}}]},
    ],
}


def every_tab(window):
    for name in TABS:
        tab = window.show_tab(name)
        settle()
        press(window, "PgDown", "PgDown")
        assert caption(tab) and not tab.notice.is_error, f"{name}: {tab.notice.text}"
        assert window.grab().save(f"{name}.png")


def a_hint(window):
    tab = window.show_tab("connect4")
    choose(tab.player_pickers[1], "Human")
    type_into(tab.moves, "4455")
    click_spot(tab.playback.stage_view, "Hint")
    assert "column 3, which wins in 2" in caption(tab), caption(tab)


def a_graphviz_layout(window):
    layout = window.show_tab("dependencies").graph.demo.layout
    assert layout.routes and not layout.note, layout.note


def your_code(window):
    tab = window.show_tab("your_code")

    def paste(source):
        tab.show_editor(True)
        tab.editor.selectAll()
        QApplication.clipboard().setText(source)
        tab.editor.paste()

    imports = f"import {', '.join(STANDARD_MODULES.split())}"
    paste(f"{imports}\ndef f(n):\n    return n * f(n - 1) if n else 1\n")
    type_into(tab.call, "f(5)")
    assert tab.workspace.recording.trace.result == 120, tab.notice.text

    started = Path("started").resolve()
    paste(f"import os, time\nopen({str(started)!r}, 'w').write(str(os.getpid()))\ntime.sleep(99)")
    tab.run_button.click()
    wait_until(lambda: started.exists() and started.read_text())
    assert tab.run_button.text() == "Stop"
    click(tab.run_button)
    assert tab.run_button.text() == "Run" and not psutil.pid_exists(int(started.read_text()))


def the_guide(window):
    window.show_guide()
    guide = window.findChild(Guide)
    assert "Keys" in guide.pages.toPlainText()
    guide.close()


def every_export(_):
    Path("all.lesson.json").write_text(json.dumps(LESSON))
    for kind in FORMATS:
        file = Path(f"导出 {kind.__name__}{kind.ending}")
        words = ["export", "all.lesson.json", "--to", str(file), *kind.flag.split()]
        assert commands.main(words) == 0 and file.stat().st_size > 200, kind.title
    assert "Cost" in " ".join(p.description for p in pdf_pages(Path("导出 Slides.pdf"), Progress()))
    with Image.open("导出 Animation.gif") as animation:
        assert animation.n_frames > 1


def a_workbook_by_the_command(_):
    write_xlsx("成绩.xlsx", {"May": [["City"], ["Łódź"], ["Kraków"]]})
    command = APP / ("recursion-lab.exe" if sys.platform == "win32" else "recursion-lab")
    words = [command, "sort", "--file", "成绩.xlsx"]
    said = subprocess.run(words, env=GIVEN, capture_output=True, encoding="utf-8")
    assert said.returncode == 0 and 0 <= said.stdout.find("Kraków") < said.stdout.find("Łódź"), said


def only_its_own_parts(_):
    assert not any(shutil.which(name) for name in ("python", "python3", "dot"))
    assert Path(commands.__file__).is_relative_to(APP)
    loaded = [Path(each.path) for each in psutil.Process().memory_maps()]
    wanted = "msvcp140.dll" if sys.platform == "win32" else ("libxcb", "libxkbcommon")
    brought = [path for path in loaded if path.name.lower().startswith(wanted)]
    assert brought and all(path.is_relative_to(APP) for path in brought), brought
    assert not (data_folder() / "log.txt").exists(), (data_folder() / "log.txt").read_text()


def use_the_window(app):
    [window] = [each for each in app.topLevelWidgets() if isinstance(each, Window)]
    wait_until(window.isActiveWindow)
    checks = [every_tab, a_hint, a_graphviz_layout, your_code, the_guide, every_export]
    status = 0
    for check in [*checks, a_workbook_by_the_command, only_its_own_parts]:
        try:
            check(window)
            print("ok:", check.__name__.replace("_", " "), flush=True)
        except Exception:
            traceback.print_exc()
            status = 1
    window.close()
    return status


GIVEN = dict(os.environ)  # Before start.py cleans it.
Application.exec = use_the_window
runpy.run_path(Path(sys.prefix, "start.py"))
