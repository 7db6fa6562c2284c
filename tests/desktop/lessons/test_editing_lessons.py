import pytest
from PySide6.QtTest import QTest

from driving import choose, click, click_spot, press, settle, type_into
from recursion_core.lessons.lesson import Lesson, Slide, View
from recursion_core.tracing import Scene, StepSize


def headings(window):
    return [slide.heading[:4] for slide in window.lessons.lesson.slides]


def test_add_to_lesson_captures_what_is_on_screen(open_window):
    window = open_window("mergesort")
    tab, lessons = window.tab, window.lessons
    type_into(tab.items, "9 4 6")
    choose(window.menus.view, "Call stack")
    click(tab.tools.predict)
    press(window, *["PgDown"] * 5, "Ctrl+L")
    one, step = tab.workspace.scenes, tab.player.step
    choose(tab.tools.compare, "Sorted against reversed")
    press(window, "End")
    click(lessons.panel.add)

    first, second = lessons.lesson.slides
    assert (first.scenes, first.heading) == (one, "Mergesort")
    assert first.view == View(stack=False, predict=True)
    assert (second.scenes, second.heading) == (tab.workspace.scenes, "Sorted against Reversed")
    assert second.start == 0  # It had been watched to its end.
    assert window.isWindowModified()
    press(window, "F5", "PgDown")
    assert (tab.workspace.scenes, tab.player.step) == (one, step)
    press(window, "Esc", "Ctrl+Shift+L", "Ctrl+Z", "Ctrl+Z")
    assert lessons.lesson == Lesson("Untitled lesson")
    assert not window.isWindowModified()
    assert not tab.workspace.in_lesson


def test_the_keyboard_shows_renames_moves_and_deletes_with_undo(open_lesson):
    window = open_lesson()
    panel, original = window.lessons.panel, window.lessons.lesson
    panel.slides.setFocus()
    press(window, "Down", "Down", "Down")
    assert window.tab is window.tabs["queens"]
    assert panel.slides.hasFocus()
    press(window, "Alt+Up", "F2")
    QTest.keyClicks(window.lessons.details.heading, "B. 4 <b>pieces")
    assert window.lessons.heading_bar.line.heading == "B. 4 <b>pieces"
    assert window.lessons.heading_bar.line.position == "3 of 5"
    window.lessons.details.notes.setFocus()
    QTest.keyClicks(window.lessons.details.notes, "Slowly. ")
    assert window.lessons.lesson.slides[2].notes == "Slowly. Stop at the first dead end."
    assert headings(window) == ["Spli", "Spli", "B. 4", "Stab", ""]
    panel.slides.setFocus()
    press(window, "Delete")
    assert headings(window) == ["Spli", "Spli", "Stab", ""]
    assert len(window.tab.workspace.scenes) == 2

    edited = window.lessons.lesson
    press(window, *["Ctrl+Z"] * 4)
    assert window.lessons.lesson == original
    assert panel.slides.currentRow() == 3
    assert window.tab is window.tabs["queens"]
    press(window, *["Ctrl+Shift+Z"] * 4)
    assert window.lessons.lesson == edited


def test_the_clicker_steps_while_the_notes_are_being_typed(open_lesson):
    window = open_lesson()
    window.lessons.details.notes.setFocus()
    press(window, "PgDown", "PgDown")
    assert window.tab.player.step == 1
    assert not window.isWindowModified()


def test_the_range_and_the_step_size_are_set_in_the_panel(open_lesson):
    window = open_lesson()
    panel, player = window.lessons.panel, window.tab.player
    press(window, *["PgDown"] * 4)
    choose(panel.demo.start, "The step on screen")
    milestone = window.tab.workspace.recording.milestones[1]
    choose(panel.demo.end, f"Step {milestone}:")
    assert player.steps == range(3, milestone + 1)
    assert (panel.demo.start.text(), panel.demo.end.text()) == ("From 3", f"To {milestone}")
    choose(panel.demo.step_size, "calls")
    click(panel.demo.predict)
    assert window.lessons.lesson.slides[0].view == View(step_size=StepSize.CALLS)
    assert (player.size, player.predict) == (StepSize.CALLS, False)

    click(window.lessons.heading_bar.button)
    player.seek(milestone + 2)
    choose(panel.demo.start, "The step on screen")
    assert player.steps == range(milestone + 2, window.tab.workspace.recording.last + 1)


def test_a_slide_can_take_a_new_scene_and_keep_its_words(open_lesson):
    window = open_lesson()
    before = window.lessons.lesson.slides[0]
    press(window, "Ctrl+3")
    click(window.lessons.panel.demo.recapture)
    after = window.lessons.lesson.slides[0]
    assert (after.heading, after.notes) == (before.heading, before.notes)
    assert after.scenes[0].demo == "queens"
    click(window.lessons.panel.undo)
    assert window.tab.workspace.scenes == before.scenes


def sorting(items):
    return Slide((Scene("mergesort", {"items": items}),), "Sort", items, View(code=False))


def inputs(window):
    return [slide.scenes[0].options["items"] for slide in window.lessons.lesson.slides]


def test_changes_to_several_slides_are_all_held_and_follow_a_move(open_lesson):
    window = open_lesson(sorting("2 1"), sorting("4 3"))
    slides, offer = window.lessons.panel.slides, window.lessons.capture.offer
    press(window, "PgDown")
    type_into(window.tab.items, "9 8")
    slides.setFocus()
    press(window, "Down")
    click(window.tab.tools.predict)
    slides.setFocus()
    press(window, "Alt+Up")
    click(offer.buttons["Keep the change"])
    click(offer.buttons["Keep the change"])
    assert inputs(window) == ["4 3", "9 8"]
    assert [slide.view.predict for slide in window.lessons.lesson.slides] == [True, False]


@pytest.mark.parametrize("key", ["Ctrl+L", "Ctrl+Z"])
def test_a_change_that_is_added_or_undone_is_no_longer_offered(open_lesson, key):
    window = open_lesson(sorting("2 1"))
    press(window, "PgDown")
    type_into(window.tab.items, "9 8")
    assert window.lessons.capture.offer.isVisible()
    press(window, key)
    assert not window.lessons.capture.offer.isVisible()


def test_a_trial_during_a_lecture_is_not_taken_for_an_edit(open_lesson):
    window = open_lesson(sorting("2 1"))
    press(window, "F5", "PgDown", "Esc")
    type_into(window.tab.items, "9 8")
    assert window.close()


GAME = Slide((Scene("connect4-game", {"players": ["human", "easy"]}),), "A game")


def test_playing_a_game_is_no_change_to_its_slide(open_lesson):
    window = open_lesson(GAME)
    press(window, "PgDown")
    window.tab.setFocus()
    press(window, "4", "4")
    click_spot(window.tab.playback.stage_view, "Why?")
    click(window.tab.to_game)
    click_spot(window.tab.playback.stage_view, "Undo")
    assert not window.lessons.capture.has_unsaved_work
    click(window.lessons.panel.demo.recapture)
    assert len(window.lessons.lesson.slides[0].scenes[0].options["moves"]) == 2


@pytest.mark.parametrize(
    "set_up",
    [
        lambda tab: type_into(tab.moves, "44"),
        lambda tab: choose(tab.player_pickers[1], "Human"),
        lambda tab: tab.open_example(list(tab.examples().values())[1]),
    ],
    ids=["moves", "player", "example"],
)
def test_setting_a_game_up_is_held_and_the_offer_is_clear_of_the_board(open_lesson, set_up):
    window = open_lesson(GAME)
    press(window, "PgDown")
    set_up(window.tab)
    settle()
    offer, stage = window.lessons.capture.offer, window.tab.playback.stage_view
    assert offer.isVisible()
    top = offer.mapTo(window, offer.rect().topLeft())
    assert top.y() > stage.mapTo(window, stage.rect().bottomLeft()).y()
    assert top.x() > window.lessons.panel.width()


def test_the_lesson_waits_at_the_demo_that_was_added(open_lesson):
    window = open_lesson(Slide(heading="First", text="Words"))
    press(window, "Ctrl+3", "Ctrl+L")
    bar, added = window.lessons.heading_bar, window.lessons.lesson.slides[1]
    assert (bar.line.heading, bar.line.position) == (
        f"The lesson waits at: {added.heading}",
        "2 of 2",
    )
    click(bar.button)
    assert window.lessons.lesson_player.on_stage
    assert window.tab.workspace.scenes == added.scenes


def test_ctrl_l_on_a_heading_brings_the_tabs_back_as_its_button_does(open_lesson):
    window = open_lesson(sorting("2 1"))
    assert window.lessons.panel.add.text() == "+ Demo…"
    press(window, "Ctrl+L")
    assert inputs(window) == ["2 1"]
    assert window.tab.isVisible()


def test_a_second_file_goes_after_the_whole_of_the_first(open_lesson, tmp_path):
    window = open_lesson(Slide(heading="Top", text=""), Slide(heading="End", text=""))
    for name in "AB":
        (path := tmp_path / f"{name}.md").write_text(f"# {name}1\n\n---\n\n# {name}2")
        window.lessons.inserter.insert_file(path)
        settle()
    assert headings(window) == ["Top", "A1", "A2", "B1", "B2", "End"]


def test_the_panel_fits_a_small_screen(open_lesson):
    window = open_lesson()
    panel = window.lessons.panel
    press(window, "Ctrl+PgDown")
    assert panel.demo.step_size.text() == "Step: milestones"
    assert window.size().toTuple() == (1024, 768)
    assert panel.widget().size() == panel.viewport().size()


def test_a_slide_with_no_heading_is_listed_by_its_notes(open_lesson):
    scenes = (Scene("mergesort"),)
    window = open_lesson(Slide(scenes, "Sort"), Slide(scenes, notes="Ask\nwhy."), Slide(scenes))
    slides = window.lessons.panel.slides
    listed = [slides.item(row).text() for row in range(slides.count())]
    assert listed == ["1.  Sort", "2.  (Ask why.)", "3.  (continued)"]


def test_tab_reaches_every_control_of_the_panel(open_lesson):
    window = open_lesson()
    panel, reached = window.lessons.panel, set()
    for _ in range(60):
        press(window, "Tab")
        reached.add(window.focusWidget())
    assert {
        panel.title,
        panel.add,
        panel.slides,
        window.lessons.details.notes,
        panel.demo.recapture,
    } <= reached
