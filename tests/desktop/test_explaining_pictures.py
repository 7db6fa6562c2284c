"""The pictures that make one point, on inputs of every size."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF

from proofreading import SMALLEST_STAGE, painted, some_steps
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.drawing.canvas import inset
from recursion_desktop.drawing.stage import GoTo
from recursion_desktop.stages.prepared import prepare_scenes

LEVELS = "work per level"
TRIPLE_KO = {
    "board": "..XO.../.XO.O../..XO.../.X.XO../..XO.../.XO.O../..XO...",
    "moves": "D6 C4 D2 C6 D4 C2",
}


def staged(scene, view=""):
    [prepared] = prepare_scenes((scene,), view, Progress())
    assert view in ("", prepared.stage.name)
    return prepared.stage


def last_words(scene, view=""):
    stage = staged(scene, view)
    return [text for text, _, _ in painted(stage.paint, stage.trace[-1], 1)[1].texts]


def shuffled(size):
    return Scene("mergesort", {"preset": "random", "size": size})


@pytest.mark.parametrize("area", [SMALLEST_STAGE, QRectF(0, 0, 1300, 800)])
@pytest.mark.parametrize(
    ("scene", "view"),
    [
        *((shuffled(size), LEVELS) for size in (2, 7, 16, 1000)),
        *((Scene("mergesort", mistake=name), LEVELS) for name in ("no-remainder", "no-base-case")),
        *((Scene("queens", {"size": size}), "board and tree") for size in (1, 3, 8, 13)),
        (Scene("queens", {"size": 6, "find": "all"}), "board and tree"),
        (Scene("queens", {"size": 5, "find": "all"}, "no-diagonals"), "search tree"),
        (Scene("queens", {"size": 8, "queens": [[3, 0], [1, 4]]}), "search tree"),
        (Scene("queens", {"size": 6}, "not-removed"), "search tree"),
        (Scene("karatsuba"), "shapes"),
    ],
)
def test_text_is_whole_and_clear_of_other_text(scene, view, area):
    stage = staged(scene, view)
    for now in some_steps(stage.recording, 10):
        canvas = painted(stage.paint, now, 1, area=area)[1]
        assert not canvas.cut, now.index
        assert all(area.contains(spot.rect) for spot in canvas.spots), now.index
        assert all(area.contains(rect) for _, _, rect in canvas.texts), now.index
        for (one, _, here), (other, _, there) in combinations(canvas.texts, 2):
            assert not inset(here, 1).intersects(there), (now.index, one, other)


def test_each_level_shows_its_comparisons_against_n():
    text = "|".join(last_words(Scene("mergesort"), LEVELS))
    assert "7|≤ n|6|≤ n|4|≤ n|17|≤ 3n|T(n) = 2 T(n/2) + n" in text


def test_four_queens_have_two_dead_ends_and_a_solution():
    words = last_words(Scene("queens"), "search tree")
    assert (words.count("dead end"), words.count("✓ solution")) == (2, 1)


@pytest.mark.parametrize("size", [4, 8])
def test_the_tree_has_the_stack_and_no_call_that_is_to_come(size):
    stage = staged(Scene("queens", {"size": size}), "search tree")
    for now in some_steps(stage.recording):
        spots = painted(stage.paint, now, 1)[1].spots
        assert {GoTo(frame.call.first) for frame in now.frames()} <= {spot.key for spot in spots}
        assert all(spot.key.step <= now.index for spot in spots)


def test_eight_queens_have_eleven_families_of_eight_and_one_of_four():
    words = last_words(Scene("queens", {"size": 8, "find": "all"}), "symmetry")
    assert (words.count("×8"), words.count("×4")) == (11, 1)


def test_any_two_positions_of_a_triple_ko_differ_over_4_percent_of_their_pictures():
    stage = staged(Scene("go-repetition", TRIPLE_KO))
    image, canvas = painted(stage.paint, stage.trace[-1], 1)
    rects = [spot.rect.toRect() for spot in canvas.spots if isinstance(spot.key, GoTo)]
    boards = [image.copy(rect).scaled(20, 20) for rect in rects]
    dark = [
        {n for n in range(400) if b.pixelColor(*divmod(n, 20)).lightness() < 80} for b in boards
    ]
    assert len(dark) == 6
    assert min(len(one ^ other) for one, other in combinations(dark, 2)) >= 16
