import pytest

from recursion_core.graphs.demos.order_demo import FALSE_ALARM
from recursion_core.lessons.demos import DEMOS, record_scene
from recursion_core.tracing import Scene, StepSize
from recursion_core.tracing.comparing import timeline_of, verdict_of
from recursion_core.tracing.route import Route
from recursion_core.tracing.trace import Ending


def pair(demo, title):
    return tuple(map(record_scene, record_scene(Scene(demo)).demo.pairs()[title]))


def steps_shown(recordings, size):
    timeline = timeline_of(recordings)
    stops = [stop.step for stop in Route(recordings, range(timeline.last + 1), size)]
    return stops, [tuple(timeline.own_step(side, step) for side in (0, 1)) for step in stops]


@pytest.mark.parametrize("demo", DEMOS)
def test_every_pair_shows_all_its_steps_in_order_and_every_press_moves_a_side(demo):
    for scenes in list(record_scene(Scene(demo)).demo.pairs().values())[:3]:
        recordings = tuple(map(record_scene, scenes))
        for size in StepSize:
            stops, shown = steps_shown(recordings, size)
            assert len(set(shown[:-1])) == len(shown) - 1
            for side, recording in enumerate(recordings):
                own = [steps[side] for steps in shown]
                assert own == sorted(own) and set(recording.stops[size]) <= set(own)
            route = Route(recordings, range(stops[-1] + 1), size)
            assert [route.before(step) for step in stops[1:]] == stops[:-1]
        timeline = timeline_of(recordings)
        assert timeline.verdict_at(stops[-1]).headline and not timeline.verdict_at(stops[-1] - 1)


def test_two_sorts_finish_each_merge_together():
    left, right = recordings = pair("mergesort", "Sorted against worst case")
    _, shown = steps_shown(recordings, StepSize.MILESTONES)
    assert shown[:8] == list(zip(left.milestones, right.milestones, strict=True))[:8]
    assert left.milestones != right.milestones


def test_two_searches_meet_at_the_root_though_only_one_has_cuts():
    left, right = recordings = pair("game-tree", "Minimax against alpha-beta")
    at_root = [[s for s in r.milestones[1:-1] if r.at(s).depth == 1] for r in recordings]
    _, shown = steps_shown(recordings, StepSize.DETAIL)
    assert at_root[0] != at_root[1] and len(left.milestones) != len(right.milestones)
    assert set(zip(*at_root, strict=True)) <= set(shown)


@pytest.mark.parametrize(
    ("demo", "title", "headline"),
    [
        ("mergesort", "Sorted against worst case", "12 comparisons against 17"),
        ("mergesort", "Sorted against reversed", "12 comparisons each"),
        ("mergesort", "Correct against: < for <=", "The mistake shows"),
        ("game-tree", "Minimax against alpha-beta", "8 leaves against 5"),
        ("strassen", "7 products against: 8 products", "49 multiplications against 64"),
        (
            "prime",
            "Correct against: The divisor never grows",
            "6 divisions against a stack overflow",
        ),
        ("prime", "Correct against: >= instead of >", "6 divisions each"),
    ],
)
def test_the_verdict(demo, title, headline):
    assert verdict_of(pair(demo, title)).headline == headline


def against_broken(scene, mistake):
    return verdict_of((record_scene(scene), record_scene(scene.broken(mistake.name))))


def test_a_mistake_that_a_cyclic_graph_hides_is_not_said_to_show():
    verdict = against_broken(Scene("dependencies", {"text": "a: b\nb: a"}), FALSE_ALARM)
    assert verdict.headline == "3 visits each" and "hides the mistake" in verdict.detail


def test_a_mistake_that_happens_to_save_work_is_not_left_looking_better():
    verdict = verdict_of(pair("binary-search", "Correct against: mid instead of mid + 1"))
    assert verdict.headline == "4 probes against 3" and "does not show" in verdict.detail


def test_the_step_limit_is_no_mistake_and_no_result():
    recordings = pair("mergesort", "Correct against: < for <=")
    recordings[1].trace.ending = Ending.STEP_LIMIT
    assert verdict_of(recordings).headline == "17 comparisons against at least 17"
    recordings[0].trace.ending = Ending.STEP_LIMIT
    assert verdict_of(recordings).headline == "Neither finishes within the step limit"


def test_a_counter_is_matched_with_its_plural_wherever_the_noun_stands():
    recordings = [record_scene(Scene("queens-count", {"size": size})) for size in (1, 4)]
    assert verdict_of(recordings).headline == "1 size counted against 4"


def test_two_shapes_are_compared_by_their_calls():
    recordings = pair("strassen", "This shape against ternary (Karatsuba)")
    assert verdict_of(recordings).headline == "57 calls against 16"
