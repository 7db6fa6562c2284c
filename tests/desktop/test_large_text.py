"""The largest text in the smallest window leaves a picture very little room."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QScrollArea

from driving import press, settle
from proofreading import painted, some_steps
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Caption, Choice, Scene
from recursion_desktop.drawing.call_tree import CallTreeStage
from recursion_desktop.drawing.canvas import inset
from recursion_desktop.drawing.fitting import abridged
from recursion_desktop.drawing.text import text_width
from recursion_desktop.pages.caption import CAPTION_HEIGHT, paint_caption
from recursion_desktop.pages.overlays import paint_stage
from recursion_desktop.pages.panel import paint_title
from recursion_desktop.shell.key_sheet import KeySheet
from recursion_desktop.stages.catalogue import stage_types, tab_of

ONE_OF_A_PAIR = QRectF(0, 0, 290, 300)  # Presented at 1024 by 768.
CAPTION = QRectF(0, 0, 460, CAPTION_HEIGHT)
SCENES = [
    *(Scene(name) for name in DEMOS if tab_of(Scene(name)) not in ("connect4", "game_trees")),
    Scene("mergesort", mistake="no-base-case"),
    Scene("queens", {"size": 8, "find": "all"}),
]


def words(paint, *arguments, area):
    canvas = painted(paint, *arguments, area=area)[1]
    assert not canvas.cut
    return [text for text, _, _ in canvas.texts]


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.demo)
def test_a_stage_shrinks_before_its_text_is_cut_or_overlaps(scene):
    recording = record_scene(scene)
    for kind in set(stage_types(recording)) - {CallTreeStage}:
        stage = kind(recording, Progress())
        for now in some_steps(recording, 6):
            canvas = painted(paint_stage, stage, now, area=ONE_OF_A_PAIR)[1]
            assert not canvas.cut, (kind.name, now.index)
            rects = [rect for _, _, rect in canvas.texts]
            assert all(map(ONE_OF_A_PAIR.contains, rects)), (kind.name, now.index)
            for here, there in combinations(rects, 2):
                assert here == there or not inset(here, 1).intersects(there), (kind.name, now.index)


def test_the_fullest_tree_keeps_its_labels():
    items = [str(n) for n in range(40, 60)]
    recording = record_scene(Scene("mergesort", {"items": " ".join(items)}))
    stage = stage_types(recording)[0](recording, Progress())
    assert words(paint_stage, stage, recording.at(0), area=QRectF(0, 0, 300, 300)) == items


def test_a_long_title_takes_two_lines():
    title = "Broken: Two states: not marked until it has finished"
    assert " ".join(words(paint_title, title, area=ONE_OF_A_PAIR)) == title


def test_squeezed_buttons_keep_their_labels():
    labels = ["Fewer", "Up to 4 times as many", "Over 4 times as many"]
    said = words(paint_caption, Caption("Guess."), "", tuple(map(Choice, labels)), area=CAPTION)
    assert " ".join(said) == " ".join([*labels, "Guess."])


def test_a_caption_does_not_break_inside_a_square():
    caption = Caption("The queen in this column stands on (2, 3).")
    for width in range(380, 480, 10):
        lines = words(paint_caption, caption, area=QRectF(0, 0, width, CAPTION_HEIGHT))
        assert not lines[0].endswith("(2,")


@pytest.mark.parametrize(
    ("code", "columns", "shown"),
    [
        ("sort([5, 2, 4, 7])", 18, "sort([5, 2, 4, 7])"),
        ("sort([5, 2, 4, 7])", 16, "sort([5, 2, …])"),
        ("merge([1, 3], [2, 6])", 16, "merge([1, 3], …)"),
        ("waits for visit(node, graph)", 19, "waits for visit(…)"),
        ("name = unbroken", 5, "name = unbroken"),
    ],
)
def test_code_is_cut_at_a_comma_and_its_brackets_are_closed(code, columns, shown):
    assert abridged(code, text_width("0" * columns, 14, mono=True) + 1, 14) == shown


def test_text_in_a_panel_grows_only_while_a_line_has_room(open_window):
    window = open_window("classics")
    window.settings.text_scale = 1.5
    window.appearance.apply()
    window.lessons.show_panel(True)
    press(window, "PgDown", "PgDown")
    stack = window.tab.playback.stack
    assert not painted(stack.draw, area=stack.bounds)[1].cut


def test_the_key_sheet_follows_the_size_of_the_text(open_window):
    window = open_window("mergesort", size=(1366, 768))
    for _ in range(2):
        window.show_keys()
        settle()
        sheet = window.findChild(KeySheet)
        assert sheet.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
        sheet.close()
        window.settings.text_scale = 1.5
        window.appearance.apply()
