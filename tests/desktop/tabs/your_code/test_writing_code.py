"""Writing, running, saving and comparing, by clicks and keys."""

import psutil
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from driving import LEFT, caption, choose, click, press, settle, type_into, wait_until
from recursion_core.graphs.layout import stop_graphviz
from recursion_core.lessons.lesson import Slide
from recursion_core.programs.running import run_program
from recursion_core.progress import Progress
from recursion_desktop.stages.prepared import prepare_scenes
from recursion_desktop.widgets.look import look

DOUBLE = "def double(n):\n    return 0 if n == 0 else 2 + double(n - 1)\n"


@pytest.fixture
def window(open_window):
    return open_window("your_code")


@pytest.fixture
def telltale(tmp_path):
    """A file that exists once some code has run, and that code."""
    mark = tmp_path / "ran"
    return mark, f"open({str(mark)!r}, 'w').close()\n{DOUBLE}"


def paste(tab, source):
    tab.show_editor(True)
    tab.editor.selectAll()
    QApplication.clipboard().setText(source)
    tab.editor.paste()


def run(window, source):
    paste(window.tab, source)
    press(window, "Ctrl+Return")


def results(tab):
    return [each.trace.result for each in tab.player.recordings]


def test_it_is_the_seventh_tab_and_every_title_fits(open_window):
    window = open_window("mergesort")
    press(window, "Ctrl+7")
    bar = window.tab_set.bar
    assert results(window.tab) == [5]
    assert bar.width() >= bar.sizeHint().width()
    assert window.tab.controls.height() < 2 * window.tab.run_button.height()


def test_typed_code_is_indented_given_a_call_and_run(window, tab):
    click(tab.edit)
    click(tab.new_button)
    for line in ("def total(n):", "if n == 0:", "return 0", "return n + total(n - 1)"):
        QTest.keyClicks(tab.editor, line)
        press(window, "Return")
    press(window, "Ctrl+Return")
    assert "\n        return 0\n    return n" in tab.editor.source
    assert (tab.call.text(), results(tab)) == ("total(5)", [15])
    assert tab.playback.code.isVisible() and not tab.editor.isVisible()
    type_into(tab.call, "total(100)")
    assert results(tab) == [5050]
    press(window, "Ctrl+Z")
    assert (tab.call.text(), results(tab)) == ("total(5)", [15])


def test_tab_shifts_lines_and_undo_takes_that_back(window, tab):
    paste(tab, "a = 1\nb = 2")
    press(window, "Ctrl+A", "Tab")
    assert tab.editor.source == "    a = 1\n    b = 2"
    press(window, "Backtab")
    assert tab.editor.source == "a = 1\nb = 2"
    press(window, "Ctrl+Z")
    assert tab.editor.source == "    a = 1\n    b = 2"


def test_a_syntax_error_is_marked_and_the_picture_stays(window, tab):
    run(window, "def f(n):\n    if n = 0:\n        return 1\n")
    assert (tab.editor.marked_line, results(tab)) == (2, [5])
    assert tab.notice.is_error and "ine 2" in tab.notice.text


def test_prompts_are_dropped_and_input_is_read_and_output_is_shown(window, tab):
    tab.writing.input.setPlainText("Ada")
    run(window, "  >>> name = input()\n  >>> print('hello', name)\n  hello Bob\n")
    press(window, "End")
    output = tab.playback.page_view.output
    assert output.isVisible() and output.accessibleDescription() == "Ada\nhello Ada"


def test_stop_ends_the_child_and_keeps_the_steps_so_far(window, tab, tmp_path):
    stop_graphviz()  # An earlier test may have started that child, which stays.
    mark = tmp_path / "reached"
    paste(tab, f"import time\nn = 7\nopen({str(mark)!r}, 'w').close(); time.sleep(100)\n")
    QTest.mouseClick(tab.run_button, LEFT)
    wait_until(mark.exists)
    assert tab.run_button.text() == "Stop"
    click(tab.run_button)
    assert not psutil.Process().children()
    assert tab.run_button.text() == "Run" and "sleep" in tab.editor.source
    press(window, "End")
    assert caption(tab) == "The program was stopped by hand on line 3, unfinished."
    assert tab.workspace.recording.trace[-1].globals == {"n": 7}


@pytest.mark.parametrize("as_graph", [False, True])
def test_python_opened_on_another_tab_comes_here(open_window, tmp_path, telltale, as_graph):
    mark, source = telltale
    (tmp_path / "mine.py").write_text(source)
    window = open_window("mergesort")
    window.open_path(tmp_path / "mine.py", as_graph)
    settle()
    assert window.tab.editor.isVisible() and window.tab.editor.source == source
    assert not mark.exists() and "has not been run" in window.tab.notice.text


def test_code_that_was_never_run_is_there_at_the_next_start(window, open_window, telltale):
    mark, source = telltale
    paste(window.tab, source)
    window.close()
    tab = open_window("your_code").tab
    assert tab.editor.isVisible() and tab.editor.source == source
    assert not mark.exists() and not tab.notice.is_error


def test_a_file_is_shown_before_it_runs_and_finds_its_modules(window, tab, tmp_path, telltale):
    mark, source = telltale
    (tmp_path / "beside_it.py").write_text("")
    (tmp_path / "mine.py").write_text(f"import beside_it\n{source}")
    window.open_path(tmp_path / "mine.py")
    settle()
    assert tab.editor.isVisible() and not mark.exists()
    click(tab.run_button)
    assert mark.exists() and results(tab) == [10] and not tab.edited_file


def test_run_on_a_slides_code_shows_it_first(window, tab, telltale):
    mark, source = telltale
    scenes = (run_program(source, "double(2)"),)
    mark.unlink()
    tab.show_editor(True)
    tab.workspace.show_slide(Slide(scenes), prepare_scenes(scenes, "", Progress()))
    for button in (tab.remember, tab.run_button):
        assert not mark.exists()
        click(button)
        assert tab.editor.isVisible() != mark.exists()
    assert mark.exists()


def test_saving_and_the_closing_question(window, tab, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(DOUBLE)
    window.open_path(path)
    settle()
    paste(tab, DOUBLE + "# one\n")
    press(window, "Ctrl+S")
    assert path.read_text("utf-8").endswith("# one\n") and not tab.edited_file
    paste(tab, DOUBLE + "# two\n")
    choose(tab.examples_button, "Turtle", "Koch")
    assert not window.close()
    click(window.findChild(QMessageBox).button(QMessageBox.StandardButton.Save))
    assert path.read_text("utf-8").endswith("# two\n") and not window.isVisible()


def test_remember_results_adds_cache_and_takes_it_out(window, tab):
    plain = tab.editor.source
    click(tab.remember)
    assert "@cache\ndef fib" in tab.workspace.recording.listing.text
    assert len(tab.workspace.recording.trace.steps("call")) == 6 and not tab.notice.text
    choose(tab.tools.compare, "Without @cache")
    assert [len(each.trace.steps("call")) for each in tab.player.recordings] == [15, 6]
    choose(tab.tools.compare, "Stop comparing")
    assert tab.editor.source == plain and not tab.remember.isChecked()
    click(tab.remember)
    click(tab.remember)
    assert tab.editor.source == plain


def test_remembering_warns_when_it_changes_the_output(window, tab):
    run(window, tab.editor.source.replace("        return n", "        print(n); return n"))
    click(tab.remember)
    assert "changes the output" in tab.notice.text


def test_an_edit_is_compared_with_the_code_before_it(window, tab):
    run(window, tab.editor.source.replace("return n", "return 1"))
    choose(tab.tools.compare, "After the edit")
    assert results(tab) == [8, 5]
    click(tab.tools.difference)
    assert caption(tab, 0) != caption(tab, 1) and "fib(0)" in caption(tab)


def test_a_students_file_is_read_first_and_then_compared(window, tab, tmp_path, monkeypatch):
    path = tmp_path / "student.py"
    path.write_text("def fib(n):\n    return 1 if n < 2 else fib(n - 1) + fib(n - 2)\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    type_into(tab.call, "fib(6)")
    choose(tab.tools.compare, "A student's file")
    assert tab.editor.isVisible() and results(tab) == [8]
    click(tab.run_button)
    assert results(tab) == [13, 8]


def test_the_clicker_steps_from_the_editor_and_a_slide_keeps_the_run(window, tab):
    run(window, DOUBLE)
    click(tab.edit)
    press(window, "PgDown", "PgDown", "Escape", "Ctrl+L")
    assert tab.player.step == 2 and tab.editor.source == DOUBLE
    [slide] = window.lessons.lesson.slides
    assert slide.scenes[0].options["source"] == DOUBLE and slide.scenes[0].options["recording"]


def test_a_puzzle_quotes_no_code(window, tab):
    click(tab.puzzle)
    type_into(tab.call, "fib(3)")
    recording = tab.workspace.recording
    said = [recording.caption(now).text for now in recording.trace]
    said += [t for n in recording.trace for f in n.frames() for t in recording.frame_details(f, n)]
    assert not tab.playback.code.isVisible()
    assert not [text for text in said if "<" in text or "+" in text]
    click(tab.puzzle)
    assert tab.playback.code.isVisible()


def test_code_that_only_defines_things_asks_for_a_call(window, tab):
    click(tab.edit)
    click(tab.new_button)
    run(window, "class Node:\n    def __init__(self, key):\n        self.key = key\n")
    assert "Type a Call" in tab.notice.text


def test_a_string_of_several_lines_is_coloured_to_its_end(window, tab):
    paste(tab, 'a = """it\'s\nif # \\""" no\n\nend""" if b else ""\nif "x": pass # """\nif')
    document, green = tab.editor.document(), look().theme.done
    strings = [
        block.text()[each.start : each.start + each.length]
        for block in map(document.findBlockByNumber, range(document.blockCount()))
        for each in block.layout().formats()
        if each.format.foreground().color() == green
    ]
    assert strings == ['"""it\'s', 'if # \\""" no', 'end"""', '""', '"x"']


def test_opening_presenting_undoing_restoring_and_exporting_run_nothing(
    window, open_window, command, tmp_path, telltale
):
    mark, source = telltale
    (program := tmp_path / "mine.py").write_text(source)
    lesson = tmp_path / "mine.lesson.json"
    assert command("trace", program, "--call", "double(3)", "--to", lesson).status == 0
    mark.unlink()
    window.open_path(lesson)
    settle()
    press(window, "F5", "PgDown", "Ctrl+Return", "PgDown", "Escape")
    assert results(window.tab) == [6]
    choose(window.tab.examples_button, "One call", "Factorial")
    press(window, "Ctrl+Z")
    assert results(window.tab) == [6]
    window.close()
    open_window("your_code")
    for name, *flags in (["a.html"], ["a.md"], ["a.pdf", "--worksheet", "--versions", "2"]):
        assert command("export", lesson, "--to", tmp_path / name, *flags).status == 0
    assert not mark.exists()


def test_saving_spares_a_file_that_another_editor_has_changed(window, tab, tmp_path, monkeypatch):
    path, other = tmp_path / "mine.py", tmp_path / "other.py"
    path.write_text(DOUBLE)
    window.open_path(path)
    settle()
    paste(tab, DOUBLE + "# here\n")
    path.write_text(DOUBLE + "# elsewhere\n")
    press(window, "Ctrl+S")
    assert "mine.py has changed" in tab.notice.text
    assert not window.close()
    click(window.findChild(QMessageBox).button(QMessageBox.StandardButton.Save))
    assert path.read_text("utf-8").endswith("# elsewhere\n") and window.isVisible()
    for chosen in (path, other):  # The dialog has asked about replacing it.
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, to=chosen: (str(to), ""))
        choose(window.menus.file, f"Save {tab.edited_file or 'the Your Code file'} as")
        assert chosen.read_text("utf-8").endswith("# here\n") and not tab.edited_file
