import json
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.items import numbers, reading
from recursion_core.items.reading import MAX_ITEMS, read_items
from recursion_core.items.splitting import joined_items
from recursion_core.items.writing import items_as_json
from recursion_core.progress import Progress

CITIES = "City,Country,People\nParis,France,2102650\nRome,Italy,2748109\nLyon,France,522250\n"


@pytest.mark.parametrize(
    "text",
    [
        *("5 -2 3.5", "5,-2,3.5", "5, -2, 3.5,", "5; −2; 3,5", "[5, -2, 3.5]", "(5 -2 3.5)"),
        *("items = [5, -2, 3.5];", "5\r\n-2\r\n\r\n3.5\r\n", "Score\n5\n-2\n3,5", "5\t-2\t3.5"),
        *("'5' \"-2\" “3.5”", "+5 –2 35e-1", "5, -2\n3.5", "$5 -$2 $3.50", "５，－２，３．５"),
        *(
            "Marks for May\n\nScore\n5\n-2\n3.5\n",
            "sep=;\nScore\n5\n-2\n3,5",
            "[[5, -2], [3.5]]",
            "5\u00a0-2\u00a03.5",
        ),
    ],
)
def test_numbers_as_people_give_them(text):
    assert read_items(text).keys == (5, -2, Decimal("3.5"))


@pytest.mark.parametrize(
    ("text", "keys", "note"),
    [
        ("5 2 4", (5, 2, 4), ""),
        ("5,2,4", (5, 2, 4), ""),
        ("1,5; 2,25", (1.5, 2.25), "decimal points: “1,5” is 1.5"),
        ("1,5", (1, 5), "separating items"),
        ("1,000, 2,500", (1000, 2500), "thousands"),
        ("1.234,5\n7", (1234.5, 7), "decimal points"),
        ("Score\n2\n1", (2, 1), "“Score” was read as a heading"),
        ("Name\nBo\nAl", ("bo", "al"), "“Name” was read as a heading"),
        ("1 200\n950\n12 500,5", (1200, 950, 12500.5), "“1 200” is 1200"),
        ("Name,Height\n,cm\nAl,170\nBo,160", (170, 160), "Skipped line 2"),
        ("1 200; 950", (1200, 950), "“1 200” is 1200"),
        ("Pay\n1 200\n950", (1200, 950), "“1 200” is 1200"),
        ("Town,People\nA,1 200\nB,950", (1200, 950), "“1 200” is 1200"),
        ("100 200\n300 400", (100, 200, 300, 400), "“100 200” was read as several"),
        ("1 200 30", (1, 200, 30), ""),
        ("Ort;Zahl\nA;1.200\nB;950", (1200, 950), "thousands: “1.200” is 1200"),
        ("Ort;Zahl\nA;1.200\nB;0.5", (Decimal("1.2"), 0.5), "sorted by"),
        ("1.250\n950", (1.25, 950), "decimal points: “1.250”"),
        ("(500)\n200\n(30)", (-500, 200, -30), "“(500)” is -500"),
        ("(5) ($1,200.50)", (-5, -1200.5), "“(5)” is -5"),
        ("Name,Sum\na,(5)\nb,2", (-5, 2), "“(5)” is -5"),
        ("(1, 2) (3, 4)", (1, 2, 3, 4), ""),
        ("(5)", (5,), ""),
        ("pear fig kiwi\nplum", ("pear", "fig", "kiwi", "plum"), "“pear fig kiwi” was read as"),
        ("Ada King\nAl Bo", ("ada king", "al bo"), "if “Ada King” is several"),
        ("Smith, Jo\nDoe, Al", ("smith, jo", "doe, al"), "“Smith, Jo” was not taken for"),
        ("Class\nLi,  Jo,\n,\nDoe, Al,", ("li, jo", "doe, al"), "Skipped line 1"),
        ("pear, fig\nplum, kiwi", ("pear", "fig", "plum", "kiwi"), "not taken for headings"),
        ("Smith,Jo\nDoe,Al", ("jo", "al"), "“Smith, Jo” was sorted too"),
        ("Smith\tJo\nDoe\tAl", ("jo", "al"), "“Smith, Jo” was sorted too"),
        ("Wer,Raum\nDoe,B12", ("b12",), "headings on line 1"),
        ("Smith,Jo\nSmith,Al", ("jo", "al"), "no headings"),
        ("Surname, Given\nDoe, Al", ("al",), "headings on line 1"),
        ("3kg 10kg", ("3kg", "10kg"), "compared as words"),
    ],
)
def test_ambiguous_input_says_how_it_was_read(text, keys, note):
    items = read_items(text)
    assert items.keys == keys
    assert note in items.note
    assert bool(note) == bool(items.note)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("pear fig", ("pear", "fig")),
        ("New York, Paris", ("New York", "Paris")),
        ("New York\nParis\n", ("New York", "Paris")),
        ("['a, b', \"c\"]", ("a, b", "c")),
        ("\"New York\" O'Brien d'Arc", ("New York", "O'Brien", "d'Arc")),
        ("pear, fig,\nkiwi, nan", ("pear", "fig", "kiwi", "nan")),
    ],
)
def test_words(text, labels):
    assert read_items(text).labels == labels


def test_words_ignore_case_and_accents_and_numbers_are_exact():
    assert len(set(read_items("Éclair eclair ECLAIR").keys)) == 1
    low, high = read_items("0.1 0.10000000000000000001").keys
    assert low < high


def test_records_by_a_chosen_column():
    items = read_items(CITIES, "country")
    assert items.labels == ("France", "Italy", "France")
    assert items.details == ("Paris", "Rome", "Lyon")
    assert (items.columns, items.column) == (("City", "Country", "People"), "Country")
    assert items_as_json(items, [2]) == [{"City": "Lyon", "Country": "France", "People": 522250}]


def test_a_table_is_sorted_by_its_first_numbers_unless_told():
    assert read_items(CITIES).column == "People"
    assert read_items("Paris,3\nRome,2").keys == (3, 2)


def test_json_keeps_numbers_and_words_as_typed():
    assert json.dumps(items_as_json(read_items("2 −1.5"), [1, 0])) == "[-1.5, 2]"
    assert items_as_json(read_items("b É"), [1, 0]) == ["É", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "nothing to sort"),
        ("[]", "nothing to sort"),
        ("1 NaN 3", r"“NaN” \(item 2\) is not a number"),
        ("nan 1 3", r"“nan” \(item 1\) is not a number"),
        ("1 2 x", r"“x” \(item 3\) is a word among numbers"),
        ("a, b, 3", r"“3” \(item 3\) is a number among words"),
        ("Score\nn/a\n1\n2\n3", r"“n/a” \(line 2\)"),
        ("1 1e999", r"item 2\) passes the limit of 300 digits"),
        ("1,5; 2.5", "decimal mark"),
        ("1.5; 1.234 567", r"\(item 2\) does not use the same decimal mark"),
        ("a,n\nx,1\ny,\nz,2", "Line 3 has nothing in the column “n”"),
        ("a,n\nx,1\ny,z,2\nw,2", "Line 3 has more cells"),
        pytest.param("1\n" * 1_000_000, "far more items than the limit", id="far too many"),
        pytest.param("1 " * (MAX_ITEMS + 1), "10,001 items, and the limit is 10,000", id="many"),
    ],
)
def test_refusals_name_the_item_and_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read_items(text)


def test_the_limit_can_be_lifted():
    assert len(read_items("1 " * (MAX_ITEMS + 1), limit=None).keys) == MAX_ITEMS + 1


@given(st.lists(st.integers(), min_size=1), st.sampled_from([" ", ",", ", ", "; ", "\n", "\t"]))
def test_any_whole_numbers_read_back(numbers, separator):
    assert list(read_items(separator.join(map(str, numbers))).keys) == numbers


@settings(max_examples=400)
@given(st.text() | st.text('12,,.;\n\n\t "[]-eaN$|'), st.sampled_from([None, None, "2", "a"]))
def test_any_text_gives_sortable_items_or_a_clear_error(text, column):
    with suppress(InputError):
        items = read_items(text, column)
        order = sorted(range(len(items.keys)), key=items.keys.__getitem__)
        assert len(items.labels) == len(items.details) == len(order) > 0
        assert json.dumps(items_as_json(items, order), allow_nan=False)


@pytest.mark.parametrize(
    "labels",
    [("5", "-2"), ("1,5", "2,25"), ("New York", "Oslo"), ("Smith, Jo", "Li"), ("a;b", "c")],
)
def test_joined_items_are_read_back(labels):
    assert read_items(joined_items(labels)).labels == labels


@pytest.mark.parametrize(
    ("heading", "item"),
    [("", "{} "), ("", "{},5; "), ("", "wé{}, "), ("Mark\n", "{}\n"), ("A,B\n", "n{0},{0}\n")],
)
def test_reading_never_goes_through_many_items_without_a_check(
    heading, item, monkeypatch, every_check
):
    stretches = [0]

    class Counting(Progress):
        def check(self):
            stretches.append(0)

    def counted(work):
        def run(text):
            stretches[-1] += 1
            return work(text)

        return run

    for module, name in ((numbers, "_bare"), (numbers, "_value"), (reading, "_word_key")):
        monkeypatch.setattr(module, name, counted(getattr(module, name)))
    text = heading + "".join(map(item.format, range(5000)))
    assert len(read_items(text, progress=Counting()).keys) == 5000
    assert 0 < max(stretches) < 200
