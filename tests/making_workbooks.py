"""The smallest workbooks that a spreadsheet opens, written from the standards."""

from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns"


def write_xlsx(path, sheets, hidden=(), merged=""):
    """A sheet is a list of rows, or a dictionary such as {"B2": 7}. Bytes are a cell's markup."""
    listed = related = ""
    with ZipFile(path, "w") as file:
        for n, (name, cells) in enumerate(sheets.items(), 1):
            state = "hidden" if name in hidden else "visible"
            listed += f'<sheet name={quoteattr(name)} sheetId="{n}" state="{state}" r:id="r{n}"/>'
            related += _relation(n, "worksheet", f"worksheets/sheet{n}.xml")
            merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
            file.writestr(
                f"xl/worksheets/sheet{n}.xml",
                f"<worksheet {_MAIN}>{_xlsx_rows(cells)}{merges}</worksheet>",
            )
        book = f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>'
        file.writestr("xl/workbook.xml", book)
        for name, inside in (
            ("_rels/.rels", _relation(1, "officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", related),
        ):
            file.writestr(name, f"<Relationships {_PACKAGE}>{inside}</Relationships>")
    return path


def write_ods(path, sheets):
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>{''.join(map(_ods_row, rows))}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{n}="{_OFFICE}:{n}:1.0"' for n in ("office", "table", "text"))
    with ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def _relation(number, kind, target):
    return f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'


def _xlsx_rows(cells):
    if isinstance(cells, list):
        rows = enumerate(cells, 1)
        cells = {f"{chr(65 + x)}{y}": value for y, row in rows for x, value in enumerate(row)}
    written = (
        f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{place}"{value.decode()}</c>'
        if isinstance(value, bytes)
        else f'<c r="{place}"><v>{value}</v></c>'
        for place, value in cells.items()
    )
    return f"<sheetData><row>{''.join(written)}</row></sheetData>"


def _ods_row(row):
    cells = (
        f'office:value-type="string"><text:p>{escape(value)}</text:p>'
        if isinstance(value, str)
        else value.decode()
        if isinstance(value, bytes)
        else f'office:value-type="float" office:value="{value}">'
        for value in row
    )
    inside = "".join(f"<table:table-cell {cell}</table:table-cell>" for cell in cells)
    return f"<table:table-row>{inside}</table:table-row>"
