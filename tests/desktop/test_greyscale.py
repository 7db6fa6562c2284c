"""On a washed-out projector, the strong colours are all one grey."""

from functools import partial
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import qGray

from proofreading import SMALLEST_STAGE, painted
from recursion_core.graphs.demos.picture import NodeMark
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.tracing import Scene, Tone
from recursion_desktop.drawing.canvas import inset
from recursion_desktop.drawing.graphs import paint_node
from recursion_desktop.stages.mergesort import bars, tree

NODE = QRectF(0, 0, 120, 60)


def washed_out(paint, area):
    def in_one_grey(canvas, area):
        grey = canvas.theme.finished
        canvas.theme = replace(canvas.theme, active=grey, done=grey, conflict=grey)
        paint(canvas, area)

    return painted(in_one_grey, area=area)[0]


def test_a_node_at_fault_does_not_look_finished():
    def node(tone):
        mark = NodeMark(tone, filled=True)
        return washed_out(lambda canvas, area: paint_node(canvas, inset(area, 12), "a", mark), NODE)

    assert node(Tone.CONFLICT) != node(Tone.DONE)


@pytest.mark.parametrize("view", ["tree", "bars"])
def test_sorted_unsorted_and_lost_items_differ(view):
    recording = record_scene(Scene("mergesort"))
    item = recording.demo.items[0]

    def paint(canvas, area, tone):
        if view == "bars":
            row = bars._BarRow(bars.BarStage(recording, Progress()).scale, canvas, area)
            row.paint_run(0, [item], tone)
        else:
            plan = tree.TreeStage(recording, Progress()).plan
            tree._Picture(plan, canvas, area, recording.at(0), 1).paint_item(NODE, item, tone)

    tones = Tone.ACTIVE, Tone.DONE, Tone.CONFLICT
    images = [washed_out(partial(paint, tone=tone), SMALLEST_STAGE) for tone in tones]
    assert all(one != other for one, other in combinations(images, 2))


@pytest.mark.parametrize("t", [0.3, 0.45, 0.6, 0.75])
def test_a_name_stays_legible_while_its_node_changes_colour(t):
    was, mark = NodeMark(Tone.ACTIVE), NodeMark(Tone.DONE, filled=True)
    image, _ = painted(paint_node, "H", mark, was, t, area=NODE)
    greys = [qGray(image.pixel(x, 30)) for x in range(20, 100)]
    assert max(greys) - min(greys) > 80
