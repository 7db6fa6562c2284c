"""Karatsuba and Strassen, against * and numpy."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recordings import ending, run
from recursion_core.classics.karatsuba import KaratsubaDemo
from recursion_core.classics.strassen import StrassenDemo
from recursion_core.progress import Progress
from recursion_core.tracing import Call, Tone


def cost(recording):
    return recording.demo.multiplications(recording.at(recording.last)), recording.demo.schoolbook


def test_1234_times_5678_takes_three_half_size_products():
    product = run("karatsuba")
    assert product.trace.result == 7_006_652
    assert [call.result for call in Call(product.trace, 0).children] == [672, 2652, 6164]
    assert cost(product) == (14, 16)
    assert cost(run("karatsuba", schoolbook=True)) == (16, 16)
    assert [question.answer.label for _, question in product.questions()][-1] == "2840"


numbers = st.integers(1, 25).flatmap(lambda length: st.integers(0, 10**length))


@given(numbers, numbers, st.booleans())
def test_karatsuba_agrees_with_multiplication(x, y, schoolbook):
    product = run("karatsuba", x=str(x), y=f"{y:,}", schoolbook=schoolbook)
    assert product.trace.result == x * y
    assert ending(product).tone is Tone.DONE


def test_the_longest_numbers_allowed_run_to_their_end():
    assert run("karatsuba", x="9" * 100, y="7" * 100).trace.result == int("9" * 100) * int(
        "7" * 100
    )


def test_the_odd_length_mistake_shows_only_on_odd_lengths():
    assert "does not show" in ending(run("karatsuba", "odd-length", x="12", y="34")).text
    assert "the product is 56088" in ending(run("karatsuba", "odd-length", x="123", y="456")).text
    assert "the product is 7006652" in ending(run("karatsuba", "not-subtracted")).text


def test_four_by_four_takes_49_products_for_64():
    assert cost(run("strassen")) == (49, 64)
    assert cost(run("strassen", schoolbook=True)) == (64, 64)


@settings(max_examples=60)
@given(st.tuples(*[st.integers(1, 7)] * 3), st.integers(0, 999), st.booleans())
def test_strassen_agrees_with_numpy(extent, seed, schoolbook):
    chance = np.random.default_rng(seed)
    x, y = chance.integers(-99, 99, extent[:2]), chance.integers(-99, 99, extent[1:])
    product = run("strassen", x=str(x.tolist()), y=str(y), schoolbook=schoolbook)
    found = np.array(product.trace.result.rows)[: extent[0], : extent[2]]
    assert (found == x @ y).all()
    assert ending(product).tone is Tone.DONE


def test_decimals_are_multiplied_exactly():
    product = run("strassen", x="0.1 −0.2\n999999.999 0", y="0.3 0; 0.1 1")
    assert product.trace.result.cells[::2] == [Decimal("0.01"), Decimal("299999.9997")]


def test_swapped_factors_are_right_for_numbers_and_wrong_for_matrices():
    assert "does not show" in ending(run("strassen", "swapped", x="1 2; 3 4", y="5 6; 7 8")).text
    swapped = run("strassen", "swapped")
    assert ending(swapped).tone is Tone.CONFLICT
    assert swapped.demo.products["p2"] == "h(a+b)"
    assert ending(run("strassen", "sign")).tone is Tone.CONFLICT


def test_measured_growth_follows_the_theory():
    assert StrassenDemo.growth(Progress()) == [(2**k, 7**k, 8**k) for k in range(5)]
    made = {size: count for size, count, _ in KaratsubaDemo.growth(Progress())}
    assert made[64] / made[32] == pytest.approx(3, abs=0.3)


def test_predict_asks_for_each_entry_of_a_two_by_two_product():
    questions = run("strassen", x="1 2; 3 4", y="5 6; 7 8").questions()
    assert [question.answer.label for _, question in questions] == ["19", "22", "43", "50"]


@pytest.mark.parametrize(
    "text",
    [
        "1.5 1000; -3 4",
        "1.5,1000\r\n-3,4\r\n",
        "1,5\t1000\n-3\t4",
        "1.5\t1,000\n−3\t4",
        '"1.5","1000"\n"-3","4"',
        "```\n1.5 1000\n-3 4\n```",
        "1,5;1000\n-3;4",
        "1,5 1000; -3 4",
        "[1.5 1000;\n -3 4]",
        "[[1.5,1000], [-3,4]]",
    ],
)
def test_a_matrix_is_read_as_people_and_spreadsheets_write_it(text):
    assert run("strassen", x=text, y="1 0; 0 1").trace.result.rows == [[1.5, 1000], [-3, 4]]


@pytest.mark.parametrize("demo", ["karatsuba", "strassen"])
def test_the_schoolbook_recursion_is_not_set_against_itself(demo):
    plain = run(demo, schoolbook=True)
    assert ending(plain).text.endswith("multiplications, just as in the schoolbook.")
    assert "schoolbook" not in plain.counters(plain.at(plain.last))
    assert "for the schoolbook’s" in ending(run(demo)).text
