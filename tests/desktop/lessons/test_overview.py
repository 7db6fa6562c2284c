"""Going to any slide, by its picture or its number."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from driving import LEFT, press, settle
from recursion_core.lessons.lesson import OwnQuestion, Slide, View
from recursion_core.tracing import Scene

TEXTS = [Slide(heading=f"Part {n}", text=f"Point {n}") for n in range(1, 41)]
GAME = Slide((Scene("connect4-game", {"players": ["human", "human"]}),), "A game")
SORT = Slide((Scene("mergesort", {"items": "3 1 2"}),), "Sorting", view=View(predict=True))


def number(window):
    return window.lessons.lesson_player.index + 1


def test_a_digit_is_a_move_unless_a_slide_was_asked_for(open_lesson):
    window = open_lesson(GAME, *TEXTS[:12])
    game = window.tab.game
    press(window, "F5", "PgDown", "1", "2", "Return")
    assert (game.options.moves, number(window)) == ("12", 1)
    press(window, "G", "3", "Esc", "O", "4", "O")
    assert (game.options.moves, number(window), window.isFullScreen()) == ("12", 1, True)
    press(window, "G", "1", "Return")  # The slide that is on screen stays as it is.
    assert window.tab.game.options.moves == "12"
    press(window, "G", "1", "0", "Return")
    assert (game.options.moves, number(window)) == ("12", 10)
    press(window, "3", "Return")
    assert number(window) == 10


@pytest.mark.parametrize("typed", ["0", "41"])
def test_a_number_that_no_slide_has_is_named_and_can_be_typed_over(open_lesson, typed):
    window = open_lesson(*TEXTS)
    press(window, "F5", "G", *typed, "Return")
    assert window.presentation.overview.words == f"There is no slide {typed}. The last is 40."
    press(window, "2", "7", "Backspace", "5", "Enter")
    assert (number(window), window.presentation.overview) == (25, None)


def test_arrows_and_clicks_reach_every_slide(open_lesson):
    window = open_lesson(*TEXTS)
    press(window, "F5", "O", "Down", "Right", "Return")
    assert number(window) == 7
    press(window, "O", "End")
    overview = window.presentation.overview
    assert 0 not in overview.tiles()
    at = overview.tiles()[38].center() * overview.width() / 1100
    QTest.mouseClick(window.windowHandle(), LEFT, pos=at.toPoint())
    settle()
    assert "Point 39" in window.lessons.heading_page.accessibleDescription()
    press(window, "O", "PgDown")  # The clicker is never stuck in it.
    assert (number(window), window.presentation.overview) == (40, None)


def test_with_no_lesson_or_a_broken_slide_it_still_opens(open_window, open_lesson):
    window = open_window("mergesort")
    press(window, "F5", "O", "Down", "1", "Return")
    assert window.presentation.overview.words == "No lesson is open."
    window.close()
    window = open_lesson(TEXTS[0], Slide((Scene("queens", {"size": 999}),)), TEXTS[1])
    press(window, "F5", "O", "3", "Return")
    assert number(window) == 3


def overview_of(open_lesson, slides, *keys):
    window = open_lesson(*slides)
    press(window, "F5")
    while keys and not window.tab.player.question and slides[0].scenes:
        press(window, "PgDown")
    press(window, *keys, "O")
    picture = window.grab().toImage()
    window.close()
    return picture


def asking(answer):
    question = OwnQuestion("How many?", ("Three", "Four"), answer, f"Because of {answer}")
    return Slide(heading="Think", question=question, notes=f"It is {answer}", takeaway=f"{answer}!")


def test_the_overview_does_not_depend_on_notes_or_answers(open_lesson):
    one, other = (overview_of(open_lesson, [TEXTS[0], asking(answer)]) for answer in (1, 2))
    assert one == other
    assert one != overview_of(open_lesson, [replace(TEXTS[0], text="Else"), asking(1)])


@pytest.mark.parametrize(
    ("first", "keys"), [(asking(1), ["PgDown"]), (SORT, ["B", "B"]), (SORT, ["Ctrl+3"])]
)
def test_while_a_question_waits_later_slides_give_nothing_away(open_lesson, first, keys):
    one, other = (overview_of(open_lesson, [first, later], *keys) for later in TEXTS[:2])
    assert one == other
