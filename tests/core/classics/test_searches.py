"""Binary search and the primality test, against bisect and a sieve."""

from bisect import bisect_left

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recordings import ending, run
from recursion_core.tracing import Ending, Tone


def test_23_is_found_by_probing_19_37_29_23():
    found = run("binary-search")
    probes = [found.demo.labels[found.at(step)["mid"]] for step in found.trace.steps("probe")]
    assert probes == ["19", "37", "29", "23"]
    assert found.trace.result == 8
    assert [q.answer.label for _, q in found.questions()] == [
        "a[7] = 19",
        "a[11] = 37",
        "a[9] = 29",
    ]


@given(st.lists(st.integers(-40, 40), min_size=1, max_size=70).map(sorted), st.integers(-42, 42))
def test_search_agrees_with_bisect(items, key):
    found = run("binary-search", items=" ".join(map(str, items)), key=str(key))
    place = bisect_left(items, key)
    if items[place : place + 1] == [key]:
        assert items[found.trace.result] == key
    else:
        assert found.trace.result is None
    assert len(found.trace.steps("probe")) <= len(items).bit_length()
    assert ending(found).tone is Tone.DONE
    for _, question in found.questions():
        assert question.answer in question.choices


@pytest.mark.parametrize(
    ("items", "key", "index"),
    [
        ("Ant; Émile; New York", "new york", 2),
        ("−1,5; 0; 2,25", "2,25", 2),
        ("1,5; 2,250; 3", "2,250", 1),
        ("[1, 2.5]", "2.50", 1),
    ],
)
def test_words_and_decimals_are_searched_as_they_are_sorted(items, key, index):
    assert run("binary-search", items=items, key=key).trace.result == index


def test_the_mistakes_of_binary_search_really_go_wrong():
    for mistake in ("gives-up-early", "no-return"):
        assert (
            "Wrong: it returns None, but 23 is at index 8"
            in ending(run("binary-search", mistake)).text
        )
    assert "does not show" in ending(run("binary-search", "keeps-middle")).text
    assert run("binary-search", "keeps-middle", key="47").trace.ending is Ending.OVERFLOW


def test_primality_agrees_with_a_sieve():
    numbers = range(600)
    composite = {multiple for n in numbers[2:] for multiple in numbers[2 * n :: n]}
    for n in numbers:
        tested = run("prime", number=str(n))
        assert tested.trace.result == (n > 1 and n not in composite)
        assert ending(tested).tone is Tone.DONE


def test_91_fails_at_7():
    tested = run("prime")
    assert tested.at(tested.trace.steps("factor")[0])["d"] == 7
    answers = [question.answer.label for _, question in tested.questions()]
    assert answers == ["Calls itself"] * 5 + ["Returns False"]


def test_the_largest_prime_allowed_runs_to_its_end():
    tested = run("prime", number="9 999 999 967")
    assert (tested.trace.ending, tested.trace.result) == (Ending.RESULT, True)


def test_the_mistakes_of_the_primality_test_really_go_wrong():
    runaway = run("prime", "same-divisor", number="9999999967")
    assert "Stack overflow: 50 calls" in ending(runaway).text
    assert "49 = 7\xa0×\xa07" in ending(run("prime", "stops-early", number="49")).text


def test_the_call_stack_says_that_an_absent_item_returns_none():
    missed = run("binary-search", key="20")
    now = missed.at(missed.last - 1)
    assert missed.frame_details(next(now.frames()), now)[0] == "returns None"
