import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_core.errors import InputError
from recursion_core.tables import find_delimiter, first_full_row, make_table, read_rows
from recursion_core.text_files import LineError


def table_of(text):
    rows = read_rows(text, find_delimiter(text))
    return make_table(rows, first_full_row(rows))


@pytest.mark.parametrize(
    "text",
    [
        'City,Size\nParis,"2,1"\nRome,3\n',
        "City;Size\nParis;2,1\nRome;3",
        "City\tSize\nParis\t2,1\nRome\t3\n",
        "sep=;\nCity;Size\nParis;2,1\nRome;3\n",
        "Cities, by size;\n;\nCity;Size\n\nParis;2,1\n;\nRome;3\nTotal;5,1\n",
        ' City , Size \n Paris , "2,1" \nRome,3,,\n',
        ";City;Size\n;Paris;2,1\n;City;Size\n;Rome;3\n",
        "| City | Size |\n|---|---|\n| Paris | 2,1 |\n| Rome | 3 |\n",
    ],
)
def test_tables_as_people_save_them(text):
    table = table_of(text)
    assert table.headings == ("City", "Size")
    assert [row.cells for row in table.rows] == [("Paris", "2,1"), ("Rome", "3")]


cells = st.text('ab ,;"\n', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert [row.cells for row in read_rows(file.getvalue(), delimiter)] == rows


def test_skipped_lines_are_named():
    table = table_of("Report\n\na,b\nx,1\ny,2\nTotal,3\n")
    assert table.describe_skipped() == "Skipped lines 1 and 6 as a title, units or a total."


@pytest.mark.parametrize(
    ("row", "is_units"),
    [
        *((units, True) for units in (",,cm", "-,-,cm", "(name),(team),(cm)", "[-],,[cm]")),
        *((data, False) for data in ("Al,-,n/a", "(none),Red,150", ",Red,", "-,,(5)")),
    ],
)
def test_a_row_of_units_is_skipped_and_a_row_of_data_is_not(row, is_units):
    table = make_table(read_rows(f"Name,Team,Height\n{row}\nBo,Blue,160", ","), 0)
    assert table.skipped == (2,) * is_units


def test_an_open_quote_names_its_line():
    with pytest.raises(LineError, match="never closed") as caught:
        read_rows('a,"two\nlines"\nb,"c\nd,e\n', ",")
    assert caught.value.line == 3


def test_columns_by_heading_or_number():
    table = table_of("a,,a\n1,2,3\n")
    assert table.headings == ("a", "Column 2", "a (3)")
    assert [table.column(name) for name in ("A", "2", "a (3)")] == [0, 1, 2]
    with pytest.raises(InputError, match="no column called “z”; the table has “a”"):
        table.column("z")
