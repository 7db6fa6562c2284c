"""Order, undo and kept input, which are the same in every tab."""

import random

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from driving import choose, press, settle, type_into, wait_until
from driving_graphs import append, open_file, text
from recursion_core.tracing import Scene
from recursion_desktop.workspace.workspace import Workspace

TABS = ["connect4", "mergesort", "queens", "dependencies", "game_trees", "classics"]


def state(workspace):
    return workspace.scenes, workspace.player.step, workspace.prepared[0].stage.name


def hurry(window, key):
    QTest.keySequence(window.tab.playback.stage_view, QKeySequence(key))


def sorting_input(window, chance):
    workspace, items = window.tab.workspace, " ".join(map(str, chance.sample(range(99), 5)))
    return [
        lambda: workspace.type_in(items=items),
        lambda: workspace.change(seed=len(items)),
        lambda: workspace.choose_stage("bars"),
    ]


def graph_input(window, chance):
    tab, (a, b) = window.tab, chance.sample(["app", "ui", "core", "theme", "log"], 2)
    return [
        lambda: tab.editing.link(a, b),
        lambda: tab.asking.ask("changed", [a]),
        lambda: tab.graph.type_in(f"app: ui core theme log\n{a}: {b}\n"),
        tab.graph.flip,
    ]


def game_input(window, chance):
    column = str(chance.randint(1, 7))
    return [lambda: hurry(window, column)] * 4


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("name", "own"),
    [("mergesort", sorting_input), ("dependencies", graph_input), ("connect4", game_input)],
)
def test_hurried_input_ends_as_patient_input_does(
    open_window, tmp_path, monkeypatch, name, own, seed
):
    def outcome(patient):
        monkeypatch.setenv("RECURSION_LAB_HOME", str(tmp_path / str(patient)))
        window, chance = open_window(name), random.Random(seed)
        if name == "connect4":
            choose(window.tab.player_pickers[1], "Human")
        for _ in range(14):
            keys = [lambda key=key: hurry(window, key) for key in ("Right", "Left", "Ctrl+Z")]
            chance.choice([*own(window, chance), *keys])()
            if patient:
                settle()
        settle()
        window.hide()
        return state(window.tab.workspace)

    assert outcome(patient=False) == outcome(patient=True)


@pytest.mark.parametrize("name", TABS)
def test_break_it_is_undone_and_redone_in_every_tab(open_window, name):
    window = open_window(name)
    tab = window.tab
    if name == "connect4":
        tab.open_example(Scene("connect4-search"))
        settle()
    press(window, "PgDown", "PgDown")
    correct, mistake = state(tab.workspace), tab.workspace.recording.demo.mistakes[0]
    choose(tab.tools.break_it, mistake.title)
    press(window, "Ctrl+Z")
    assert state(tab.workspace) == correct
    press(window, "Ctrl+Shift+Z")
    assert tab.workspace.scenes[0].mistake == mistake.name


def test_input_that_gave_way_to_bad_input_is_shown_after_all():
    workspace, errors = Workspace(), []
    workspace.failed.connect(errors.append)
    workspace.load(Scene("queens"))
    settle()
    workspace.change(size=5)
    workspace.change(size=500)
    settle()
    assert workspace.scenes == workspace.wanted == (Scene("queens", {"size": 5}),)
    assert errors


def test_what_was_cancelled_can_be_redone():
    workspace = Workspace()
    workspace.load(Scene("queens"))
    settle()
    workspace.change(size=5)
    workspace.jobs.cancel()
    assert workspace.wanted == (Scene("queens"),)
    workspace.redo()
    settle()
    assert workspace.scenes == (Scene("queens", {"size": 5}),)


def test_refused_text_survives_an_example_and_an_undo(open_window):
    window = open_window("game_trees")
    tab = window.tab
    type_into(tab.trees.field, "[[1, 2], [3")
    error = tab.notice.text
    choose(tab.examples_button, "Tic-tac-toe: a fork")
    press(window, "Ctrl+Z")
    assert (tab.trees.field.text(), tab.notice.text) == ("[[1, 2], [3", error)
    press(window, "Ctrl+Shift+Z")
    assert tab.workspace.input.demo.startswith("tictactoe")


FIELDS = {
    "connect4": (lambda tab: tab.moves, "4453"),
    "mergesort": (lambda tab: tab.items, "9 8 7"),
    "queens": (lambda tab: tab.size_field, "6"),
    "game_trees": (lambda tab: tab.trees.field, "[[1, 2], 3]"),
    "classics": (lambda tab: tab.current.fields["key"], "47"),
}


@pytest.mark.parametrize("crashes", [False, True])
@pytest.mark.parametrize("name", FIELDS)
def test_typed_input_is_there_at_the_next_start(open_window, tmp_path, name, crashes):
    field, typed = FIELDS[name]
    window = open_window(name)
    example = window.tab.workspace.scenes
    type_into(field(window.tab), typed)
    scenes = window.tab.workspace.scenes
    if crashes:  # The window is never told to close.
        wait_until((tmp_path / "home" / "inputs" / f"{name}.json").exists)
        window.hide()
    else:
        window.close()
    window = open_window(name)
    assert (field(window.tab).text(), window.tab.workspace.scenes) == (typed, scenes)
    assert window.tab.player.step == (4 if name == "connect4" else 0)
    press(window, "Ctrl+Z")
    assert window.tab.workspace.scenes == example


def test_teaching_with_examples_does_not_replace_the_typed_input(open_window):
    window = open_window("mergesort")
    tab = window.tab
    type_into(tab.items, "9 8 7")
    choose(tab.tools.compare, "Sorted against worst case")
    choose(tab.tools.compare, "Stop comparing")
    choose(tab.tools.break_it, "No base case")
    window.close()
    assert open_window("mergesort").tab.items.text() == "9 8 7"


@pytest.mark.parametrize(("menu", "entry"), [("break_it", "Two"), ("compare", "This graph")])
def test_a_files_half_typed_rule_outlasts_teaching(open_window, tmp_path, menu, entry):
    window = open_window("dependencies")
    tab = window.tab
    open_file(window, tmp_path / "g.txt", "a: b\n")
    append(window, "c ->")
    choose(getattr(tab.tools, menu), entry)
    assert tab.workspace.scenes[-1].mistake
    assert (text(tab), tab.edited_file) == ("a: b\nc ->", "g.txt")
    press(window, "Ctrl+S")
    assert (tmp_path / "g.txt").read_text("utf-8") == "a: b\nc ->"


def test_a_half_typed_rule_is_there_at_the_next_start(open_window):
    window = open_window("dependencies")
    append(window, "log ->")
    window.close()
    tab = open_window("dependencies").tab
    assert text(tab).endswith("log ->")
    assert "Line 7" in tab.notice.text
    assert tab.graph.demo


@pytest.mark.parametrize(
    "saved",
    [
        "{",
        '[{"scene": {"demo": "gone"}}]',
        '[{"scene": {"demo": "queens", "options": {"size": 0}}}]',
    ],
)
def test_damaged_saved_input_gives_way_to_the_example(open_window, tmp_path, saved):
    (tmp_path / "home" / "inputs").mkdir(parents=True)
    (tmp_path / "home" / "inputs" / "queens.json").write_text(saved)
    tab = open_window("queens").tab
    assert tab.workspace.scenes == (tab.first_example(),)


@pytest.mark.parametrize(
    ("name", "rule"), [("g.txt", "c: a"), ("Makefile", "c: a"), ("g.txt", "c ->")]
)
def test_ctrl_s_saves_the_graph_that_is_being_edited(open_window, tmp_path, name, rule):
    window = open_window("dependencies")
    open_file(window, tmp_path / name, "# mine\na: b\n")
    append(window, rule)
    assert window.tab.edited_file == name
    press(window, "Ctrl+S")
    assert (tmp_path / name).read_text("utf-8") == f"# mine\na: b\n{rule}"
    assert not window.tab.edited_file


@pytest.mark.parametrize("menu", ["examples", "compare"])
def test_an_edited_file_is_remembered_behind_an_example(open_window, tmp_path, menu):
    window = open_window("dependencies")
    tab = window.tab
    open_file(window, tmp_path / "g.txt", "a: b\n")
    append(window, "c: a")
    choose(tab.tools.compare if menu == "compare" else tab.examples_button, "A diamond")
    assert (tab.edited_file, tab.has_file) == ("g.txt", False)
    tab.save_edited_file(lambda: None)
    settle()
    assert (tmp_path / "g.txt").read_text("utf-8") == "a: b\nc: a"
