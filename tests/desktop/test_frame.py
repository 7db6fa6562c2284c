"""What every tab's frame does for the class and for a newcomer."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from driving import choose, click, press, settle
from recursion_desktop.shell.guide import Guide
from recursion_desktop.tabs.catalogue import TABS
from recursion_resources import DOCS


@pytest.mark.parametrize("name", TABS)
def test_no_control_moves_when_a_message_appears(open_window, name):
    window = open_window(name, size=(1366, 768))
    kinds = (QAbstractButton, QLineEdit)
    controls = [w for kind in kinds for w in window.findChildren(kind) if w.isVisible()]

    def places():
        settle()
        return [(w.mapTo(window, QPoint()), w.size()) for w in controls]

    before = places()
    window.tab.notice.complain("Something was typed that cannot be used. " * 5)
    window.lessons.lesson_files.banner.complain("The lesson could not be saved.")
    assert places() == before
    for notice in (window.tab.notice, window.lessons.lesson_files.banner.notice):
        assert notice.label.visibleRegion().boundingRect().size() == notice.label.size()
        assert notice.label.height() >= notice.label.heightForWidth(notice.label.width())


def test_a_comparison_ends_on_its_verdict_and_the_pictures_hold_still(open_window):
    window = open_window("mergesort")
    view = window.tab.playback.page_view
    choose(window.tab.tools.compare, "Sorted against worst")
    stage = view.stage_views[0].geometry()
    press(window, "End")
    assert view.verdict.isVisible() and not view.captions[0].isVisible()
    assert view.verdict.accessibleDescription().startswith("12 comparisons against 17")
    assert view.stage_views[0].geometry() == stage
    press(window, "PgUp")
    assert view.captions[0].isVisible() and not view.verdict.isVisible()


def test_help_opens_the_guide_and_follows_its_links(open_window):
    window = open_window("mergesort")
    press(window, "Shift+F1")
    pages = window.findChild(Guide).pages
    assert "Keys" in pages.toPlainText()
    pages.anchorClicked.emit(QUrl("tabs/queens.md"))
    assert pages.toPlainText().startswith("N-Queens")


def test_every_link_of_the_guide_leads_to_a_page_that_ships():
    for page in DOCS.rglob("*.md"):
        prose = re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for link in re.findall(r"\]\((?!http)([^)#]+)", prose):
            target = (page.parent / link).resolve()
            assert target.exists() and target.is_relative_to(DOCS), f"{page.name}: {link}"


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)  # Offscreen, of a pop-up.
def test_the_first_screen_leads_to_a_lesson(open_window):
    window = open_window("connect4")
    window.point_to_lessons()
    settle()
    click(window.tab.notice.button)
    menu = QApplication.activePopupWidget()
    menu.actions()[0].trigger()
    menu.close()
    settle()
    assert window.lessons.lesson.slides


def test_adding_a_slide_waits_for_what_was_just_typed(open_window):
    window = open_window("mergesort")
    window.tab.workspace.type_in(items="9 8 7")
    press(window, "Ctrl+L")
    assert window.lessons.lesson.slides[0].scenes[0].options["items"] == "9 8 7"
    window.lessons.document.undo()


def test_every_control_is_set_in_a_font_that_ships():
    """In a process of its own, since only the first window is made before the font is set."""
    script = (
        "from PySide6.QtWidgets import QApplication, QWidget\n"
        "from recursion_desktop.shell.window import Window\n"
        "import os\n"
        "app, window = QApplication([]), Window('queens')\n"
        "window.show()\n"
        "shown = [w for w in window.findChildren(QWidget) if w.isVisible()]\n"
        "print({w.font().family() for w in shown}, flush=True)\n"
        "os._exit(0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "{'Inter'}", done.stderr
