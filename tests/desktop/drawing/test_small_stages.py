"""Trees and games in the room that the largest text leaves them in a window of 1024 by 768."""

from itertools import combinations

import pytest
from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, qGray

from recursion_core.games.trees.examples import examples
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.drawing.fitting import SQUEEZED, squeezed
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.drawing.text import SMALLEST, text_width
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.stages.catalogue import stage_type
from recursion_desktop.stages.connect4 import search_stages

WHOLE, PRESENTED, BESIDE_CODE = (664, 315), (590, 343), (428, 284)
HALF, PANEL, BESIDE_LESSON = (329, 219), (230, 73), (297, 285)
WIDE = 917, 271  # At 1920 by 1080.

SEARCH = Scene("connect4-search")
DEEP_TREE = examples()["Negamax pruning: two levels deeper"]
RECURSIVE = [name for name in DEMOS if not name.endswith(("-game", "-count", "-verdicts"))]


class Word(Struct):
    text: str
    size: float
    rect: QRectF
    elided: bool
    bold: bool


class Picture(Canvas):
    """One step of a stage, with a note of where each piece of text lands."""

    def __init__(self, stage, step, size, theme="light"):
        area, self.words = QRectF(0, 0, *size), []
        self.image = QImage(*size, QImage.Format.Format_RGB32)
        self.image.fill(THEMES[theme].card)
        with QPainter(self.image) as painter:
            super().__init__(painter, THEMES[theme], area)
            stage.paint(self, area, stage.trace[step], 1)

    def text(self, text, at, size, colour=None, *, align=Align.CENTRE, **style):
        width = super().text(text, at, size, colour, align=align, **style)
        rect = QRectF(at.x() - width * align.value, at.y() - size * 0.36, width, size * 0.72)
        if text:
            bold = style.get("bold", False)
            self.words.append(Word(text, size, rect, width != text_width(text, size, bold), bold))
        return width

    @property
    def texts(self):
        return [word.text for word in self.words]

    def rect_of(self, step):
        return next(spot.rect for spot in self.spots if spot.key == GoTo(step))


def staged(scene, name=""):
    recording = record_scene(scene)
    return stage_type(recording, name)(recording, Progress())


def proofread(stage, size, least=SMALLEST):
    last = stage.recording.last
    for step in {*range(0, last, last // 12 + 1), last}:
        words = Picture(stage, step, size).words
        for word in words:
            assert not word.elided and word.size >= least, (step, word)
            assert QRectF(0, 0, *size).contains(word.rect), (step, word)
        for one, other in combinations(words, 2):
            assert not inset(one.rect, 0.5).intersects(other.rect), (step, one.text, other.text)


def test_a_shorter_wording_is_preferred_to_tiny_text():
    wordings = "a long way of saying it", "in short"
    assert squeezed(wordings, 300, 16) == (wordings[0], 16)
    assert squeezed(wordings, 80, 16) == (wordings[1], 16)
    assert squeezed(wordings, 10, 16) == (wordings[1], SQUEEZED)


@pytest.mark.parametrize("size", [BESIDE_CODE, PANEL])
@pytest.mark.parametrize("name", RECURSIVE)
def test_a_call_tree_can_be_read(name, size):
    proofread(staged(Scene(name), "call tree"), size, least=SQUEEZED)


@pytest.mark.parametrize(
    ("scene", "view", "size"),
    [
        (DEEP_TREE, "game tree", PRESENTED),
        (DEEP_TREE, "game tree", BESIDE_CODE),
        (DEEP_TREE, "game tree", (380, 377)),
        (Scene("game-tree", {"true_values": True}), "game tree", BESIDE_CODE),
        (Scene("game-tree", {"tree": "[[9, 0], [4, 9]]"}), "game tree", BESIDE_LESSON),
        (Scene("game-tree"), "game tree", (327, 130)),
        (SEARCH, "game tree", HALF),
        (SEARCH, "game tree", (327, 166)),
        (SEARCH, "game tree", BESIDE_LESSON),
        (SEARCH, "evaluation", HALF),
        (SEARCH, "growth", HALF),
        (Scene("connect4-game", {"moves": "4434562"}), "review", WHOLE),
        (Scene("connect4-game", {"moves": "4434562"}), "review", WIDE),
        (Scene("connect4-game", {"moves": "45571463761761476724247631"}), "analysis", WIDE),
        (Scene("connect4-game", {"moves": "44", "made_by": ["human", "medium"]}), "", PRESENTED),
        (Scene("tictactoe-game", {"moves": "152374689"}), "", (463, 280)),
    ],
)
def test_a_game_or_its_search_can_be_read(scene, view, size):
    proofread(staged(scene, view), size)


def test_a_call_tree_counts_the_calls_that_its_row_has_no_room_for():
    stage = staged(Scene("strassen"), "call tree")
    texts = Picture(stage, -1, HALF).texts
    assert texts.count("2×2") == 3
    assert texts[-2:] == ["→", "+4"]
    assert "→" not in Picture(stage, 3, HALF).texts  # They are still to come.


def test_a_power_in_the_name_of_a_line_is_raised():
    words = Picture(staged(Scene("queens-count", {"size": 4})), -1, WHOLE).words
    place = [word.text for word in words].index(" (doubling)")
    base, power, rest = words[place - 2 : place + 1]
    assert (base.text, power.text) == ("2", "N") and not rest.elided
    assert power.rect.top() < base.rect.top() == rest.rect.top()


def test_a_family_of_seven_stays_together():
    stage = staged(DEEP_TREE)
    assert not {"←", "→"} & set(Picture(stage, stage.tree.cuts[0], BESIDE_CODE).texts)


@pytest.mark.parametrize("theme", THEMES)
def test_the_best_line_differs_from_the_stack_in_grey(theme):
    stage = staged(Scene("game-tree"))
    best, waiting = stage.tree.children(stage.tree.root)
    picture = Picture(stage, waiting.first + 1, WHOLE, theme)
    rects = (picture.rect_of(node.first) for node in (best, waiting))
    greys = [qGray(picture.image.pixel(int(r.left() + 9), int(r.center().y()))) for r in rects]
    assert abs(greys[0] - greys[1]) > 100


def test_leaves_still_to_come_differ_by_more_than_colour():
    stage = staged(Scene("game-tree", {"tree": "[7, 8]"}))
    words = Picture(stage, stage.tree.children(stage.tree.root)[0].last, WHOLE).words
    assert [word.bold for word in words if word.text in ("7", "8")] == [True, False]


@pytest.fixture
def on_a_page(monkeypatch):
    """So that nothing is stamped from an earlier picture."""
    is_page = property(lambda canvas: True, lambda canvas, value: None)
    monkeypatch.setattr(Canvas, "is_page", is_page, raising=False)


def test_on_a_page_every_node_has_a_stroke_of_its_own(on_a_page, monkeypatch):
    """A PDF reader may round away the rim between two fills."""
    strokes, ink = [], Canvas.ink
    monkeypatch.setattr(Canvas, "ink", lambda *given: (strokes.append(given[2]), ink(*given)))
    Picture(staged(Scene("game-tree", {"tree": "[7, 8]"})), 0, WHOLE)
    assert sum(colour is not None for colour in strokes) >= 3


def test_only_a_searched_and_legible_position_of_connect_4_gets_a_board(on_a_page, monkeypatch):
    boards = []
    monkeypatch.setattr(search_stages, "paint_tiny_board", lambda *given: boards.append(given))
    stage = staged(SEARCH)
    assert {*"1234567"} <= set(Picture(stage, 1, WHOLE).texts)
    assert not boards
    assert {*"1234567"} <= set(Picture(stage, 1, (1400, 800)).texts)
    assert len(boards) == 1
    assert {"loses", "in 2"} <= set(Picture(stage, -1, HALF).texts)
    assert len(boards) == 1
