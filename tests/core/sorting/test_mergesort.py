import math
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recordings import ending
from recursion_core.errors import InputError
from recursion_core.lessons.demos import record_scene
from recursion_core.progress import Progress
from recursion_core.sorting.measuring import measure
from recursion_core.sorting.presets import Preset, generate
from recursion_core.tracing import Ending, Scene, Tone, first_difference

lists = st.lists(st.integers(-5, 5), min_size=1, max_size=20)


def sort(items, mistake=None):
    text = items if isinstance(items, str) else " ".join(map(str, items))
    return record_scene(Scene("mergesort", {"items": text}, mistake))


@given(lists)
def test_it_sorts_stably_like_sorted(items):
    recording = sort(items)
    assert [item.place for item in recording.trace.result] == sorted(
        range(len(items)), key=items.__getitem__
    )
    assert ending(recording).tone is Tone.DONE
    assert (
        sum(recording.demo.work_per_level(recording.trace[-1]))
        == measure(items, Progress()).comparisons
    )


@pytest.mark.parametrize(
    ("items", "work"),
    [([5, 2, 4, 7, 1, 3, 2, 6], (17, 15, 4)), ([38, 27, 43, 3, 9, 82, 10], (14, 13, 4))],
)
def test_reference_counts(items, work):
    assert measure(items, Progress())[1:] == work


def test_the_left_half_takes_the_extra_item_and_goes_first():
    [root] = sort([1, 2, 3]).trace.roots()
    assert [len(call.arguments["items"]) for call in root.children[:2]] == [2, 1]


@pytest.mark.parametrize("n", [*range(1, 20), 100, 1000])
def test_the_worst_case_meets_the_textbook_bound(n):
    levels = math.ceil(math.log2(n))
    assert (
        measure(generate(Preset.WORST_CASE, n), Progress()).comparisons
        == n * levels - 2**levels + 1
    )


def test_no_order_of_six_items_is_worse_than_the_worst_case():
    worst = max(measure(order, Progress()).comparisons for order in permutations(range(6)))
    assert worst == measure(generate(Preset.WORST_CASE, 6), Progress()).comparisons


def test_a_seed_gives_the_same_items_for_good():
    assert generate(Preset.RANDOM, 8, seed=1) == [1, 4, 6, 5, 7, 3, 8, 2]


@given(lists)
def test_the_strict_test_is_called_unstable_exactly_when_equal_items_moved(items):
    recording = sort(items, "strict")
    assert ("not stable" in ending(recording).text) == (len(set(items)) < len(items))


def test_mistakes_end_by_saying_what_went_wrong():
    assert ending(sort("2 1 2", "strict")).text == "Sorted, but not stable: 2ᵇ now comes before 2ᵃ."
    assert (
        ending(sort("2 1", "no-remainder")).text == "Wrong: only 1 of 2 items came back, without 2."
    )
    runaway = sort("2 1", "no-base-case")
    assert runaway.trace.ending is Ending.OVERFLOW
    assert ending(runaway).text.startswith("Stack overflow: 50 calls are waiting, because [2]")


@given(lists)
def test_the_answer_to_each_question_is_the_item_that_goes_next(items):
    recording = sort(items)
    for _, question in recording.questions():
        assert question.answer.spot == recording.trace[question.revealed_at]["out"][-1]
        assert question.answer.spot == min((c.spot for c in question.choices), key=tuple)


def test_runs_first_differ_at_the_first_tie_and_never_by_line_alone():
    correct = sort("3 1 3")
    step = first_difference(correct, sort("3 1 3", "strict"), Progress())
    assert correct.caption(correct.trace[step]).text.startswith("3ᵃ and 3ᵇ tie")
    assert first_difference(sort("3 1 2"), sort("3 1 2", "strict"), Progress()) is None
    # Without its base case every line has moved, yet the runs agree until that case is met.
    step = first_difference(correct, sort("3 1 3", "no-base-case"), Progress())
    assert correct.trace[step].kind == "base"


@pytest.mark.parametrize(
    ("scene", "named"),
    [
        (Scene("mergesort", {"preset": "random", "size": 10_001}), "10,000"),
        (Scene("mergesort", {"size": "many"}), "size"),
        (Scene("mergesort", {"colour": 1}), "colour"),
        (Scene("mergesort", {}, "typo"), "typo"),
        (Scene("bogosort"), "bogosort"),
    ],
)
def test_a_bad_scene_is_refused_by_name(scene, named):
    with pytest.raises(InputError, match=named):
        record_scene(scene)


@pytest.mark.parametrize("mistake", [None, "strict", "no-remainder"])
@pytest.mark.parametrize("item", ["{}" + "9" * 200, "{}-extraordinarily-long-word"])
def test_long_items_leave_every_caption_short(item, mistake):
    recording = sort([item.format(n) for n in (5, 2, 4, 7, 1, 3, 2, 6)], mistake)
    assert max(len(recording.caption(now).text) for now in recording.trace) < 145


def test_items_that_look_alike_are_told_apart():
    recording = sort([4] * 20, "strict")
    assert all(len({c.label for c in q.choices}) == 2 for _, q in recording.questions())
    assert ending(recording).text.endswith("4 (item 20) now comes before 4 (item 19).")


def test_ranks_agree_with_sorted_on_more_keys_than_are_sorted_at_once():
    keys = [number // 3 for number in generate(Preset.RANDOM, 3500)]
    assert measure(keys, Progress()).order == sorted(range(3500), key=keys.__getitem__)
