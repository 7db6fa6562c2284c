from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from making_workbooks import write_ods, write_xlsx
from recursion_core import workbooks
from recursion_core.errors import Cancelled, InputError
from recursion_core.graphs.formats import read_path
from recursion_core.items.reading import read_items
from recursion_core.progress import Progress
from recursion_core.workbooks import open_bytes, open_file

PLAN = [["Plan"], ["Course", "Needs"], [101], [102, 101], ['Café, "B"', "101; 102"]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_sheet_reads_as_its_csv_would(write, tmp_path):
    reading = read_path(write(tmp_path / "book", {"Empty": [], "Plan": PLAN}))
    assert reading.graph.needs == {"101": (), "102": ("101",), 'Café, "B"': ("101", "102")}
    assert reading.need_lines["102"] == (4,)
    assert "the sheet “Plan”; the workbook also has “Empty”" in reading.note


def test_a_sheet_is_chosen_by_name_or_number_and_a_hidden_one_only_by_name(path):
    write_xlsx(path, {"Old": [[0]], "May": [[1]], "June": [[2]]}, hidden=["Old"])
    texts = [open_file(path, sheet).text for sheet in (None, "june", "2", "Old")]
    assert texts == ["1\n", "2\n", "2\n", "0\n"]
    with pytest.raises(InputError, match="no sheet called “July”; it has “May” and “June”"):
        open_file(path, "July")
    with pytest.raises(InputError, match=r"a\.csv is not a workbook"):
        open_bytes(b"a,b", "a.csv", "May")


def test_a_fault_names_its_sheet(path):
    with pytest.raises(InputError, match=r"book\.xlsx, sheet “Notes” \(one of 2\), line 1"):
        read_path(write_xlsx(path, {"Notes": [["Hello"]], "Plan": PLAN}))


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        ([[1, 200], [2, 300]], (1, 200, 2, 300)),
        ({"C3": 1.125, "C4": 0.1 + 0.2}, (Decimal("1.125"), Decimal("0.3"))),
        ([["Smith, Jo"], ["Li; Al"], ["a b c"]], ("smith, jo", "li; al", "a b c")),
        ([["a", "x;y", 2], ["b", "x;z", 1]], (2, 1)),
    ],
)
def test_cells_stay_the_cells_that_they_were(path, cells, keys):
    assert read_items(open_file(write_xlsx(path, {"S": cells})).text).keys == keys


def test_a_merged_cell_speaks_for_each_of_its_rows(path):
    write_xlsx(path, {"S": [["name", "needs"], ["a", "c"], ["b"]]}, merged="B2:B3")
    assert list(read_path(path).graph.edges()) == [("a", "c"), ("b", "c")]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [(b' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"), (b"><f>A3</f><v/>", "#UNCALCULATED!")],
)
def test_a_formula_with_no_result_is_never_passed_over(path, markup, shown):
    reading = read_path(write_xlsx(path, {"S": [["name", "needs"], ["a", markup], ["b", "a"]]}))
    assert list(reading.graph.edges()) == [("b", "a")]
    assert [(each.line, shown in each.cause) for each in reading.warnings] == [(2, True)]
    with pytest.raises(InputError, match=shown):
        read_items(open_file(write_xlsx(path, {"S": [[3], [markup], [1]]})).text)


@pytest.mark.parametrize("value", [b'"string" office:string-value=""', b'"float" office:value="0"'])
def test_an_error_in_an_open_document_is_read_as_it_is_shown(path, value):
    cell = b'office:value-type=%s calcext:value-type="error"><text:p>#REF!</text:p>' % value
    assert open_file(write_ods(path, {"S": [[3], [cell]]})).text == "3\n#REF!\n"


def test_limits_and_cancelling(path, monkeypatch):
    with pytest.raises(InputError, match="limit of 5,000,000 cells"):
        open_file(write_xlsx(path, {"S": {"Z1000000": 1}}))
    with pytest.raises(InputError, match="no sheet that holds anything"):
        open_file(write_xlsx(path, {"S": []}))
    progress = Progress()
    progress.cancelled.set()
    with pytest.raises(Cancelled):
        open_file(path, progress=progress)
    with pytest.raises(InputError, match="passes the limit"):
        open_file(write_xlsx(path, {"S": {"A1": 1, "XFD1048576": 2}}))
    monkeypatch.setattr(workbooks, "MAX_MEMORY", 0)
    with pytest.raises(InputError, match="MB of memory"):
        open_file(path)


def test_a_reader_that_does_not_load_is_not_blamed_on_the_file(path, tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(InputError, match=r"reader did not load \(DLL load failed\)"):
        open_file(write_xlsx(path, {"S": PLAN}))


@settings(max_examples=12)
@given(st.integers(0, 1500), st.integers(0, 2000), st.binary(max_size=4))
def test_a_damaged_workbook_gives_a_graph_or_a_clear_error(tmp_path_factory, start, cut, junk):
    path = write_xlsx(tmp_path_factory.mktemp("damaged") / "book.xlsx", {"S": PLAN})
    data = path.read_bytes()
    path.write_bytes(data[:start] + junk + data[start + cut :])
    with suppress(InputError):
        assert read_path(path).graph.needs
