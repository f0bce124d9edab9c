"""Claims against CSV files, and against pages with several tables. The figures are made up."""

import csv
import io

import openpyxl
import pytest

from groundcheck._claims.index import PassageIndex
from groundcheck._claims.tables import rows_of
from groundcheck._extract import extract_document

from .test_verdicts import summary, verdict

PORTS = [
    ["id", "port", "year", "visitors", "fees_usd_million", "note", "vacancy_rate"],
    ["1", "Leith", "2022", "545712", "59.7", "", "3.2"],
    ["2", "Leith", "2023", "551959", "48.5", 'closed "briefly",\nin May', "3.6"],
    ["3", "Bergen, Old", "2023", "1,048,694", "91.4", "", "7.4"],
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Leith had about 550,000 visitors in 2023.", "located"),
        ("Bergen had 1,048,694 visitors in 2023.", "located"),
        ("Leith's fees were $48.5 million in 2023.", "located"),
        ("Leith's vacancy rate was 3.6% in 2023.", "located"),
        ("Leith's vacancy rate was 3.2% in 2023.", "misstated; 3.2% > 3.6"),
        ("Leith had 751,959 visitors in 2023.", "misstated; 751,959 > 551959"),
        ("Leith's fees were $78.5 million in 2023.", "misstated; $78.5 million > 48.5"),
        ("Leith had 310,000 visitors in 1985.", "unconfirmed; 310,000; 1985"),
    ],
)
def test_csv_is_a_table(delimiter, claim, expected):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(PORTS)
    assert summary(verdict(claim, file.getvalue(), content_type="text/csv")) == expected


@pytest.mark.parametrize(
    "file",
    [
        "Harbour report,,\n,,\nport,visitors,fees ($m)\nLeith,5100,48.5\nBergen,7200,91.4",
        "sep=;\nport;visitors;fees ($m)\nLeith;5100;48.5\nBergen;7200;91.4",
        "Item ($ millions)\tLeith\tBergen\nFees\t48.5\t91.4\nWages\t3.1\t7.7",
        "fees ($m),visitors,port\n48.5,5100,Leith\n91.4,7200,Bergen",
        "port,land,fees ($m)\nLeith,n/a,4.85E+01\nKiel,DE,n/a\nVigo,ES,9.14E+01",
    ],
)
def test_csv_as_spreadsheets_save_it(file):
    assert verdict("Leith's fees were $48.5 million.", file).status == "located"
    assert verdict("Leith's fees were $68.5 million.", file).status == "misstated"


def test_prose_with_a_comma_on_each_line_is_no_table():
    page = "In spring, the pier was rebuilt\nAt 300 metres, it is the longest"
    assert verdict("The pier was rebuilt in spring.", page).passages[0].passage.text.endswith("rebuilt")


def test_a_cell_of_unstated_scale_is_no_accusation():
    assert verdict("Leith's fees were $48.5 million.", "port,fees\nLeith,48.5\nBergen,91.4").status == "unconfirmed"


TWO_TABLES = """<p>(In millions)</p><table><tr><th><th>2024<th>2023<tr><td>Research<td>412<td>388</table>
<h2>Yards</h2><table><tr><th>Yard<th>Employees<th>Margin<tr><td>Leith<td>3,100<td>12.5%<tr><td>Kiel<td>800<td>6.9%</table>"""


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("Kiel has 800 employees.", "located"),
        ("Kiel has 950 employees.", "misstated"),
        ("Research rose from $388 million in 2023 to $412 million in 2024.", "located"),
        ("Research was $388 million and $412 million in 2023 and 2024.", "located"),
        ("Research was $412 million in 2023 and $388 million in 2024.", "unconfirmed"),
    ],
)
def test_each_table_has_its_own_heads_and_each_figure_its_own_year(claim, status):
    assert verdict(claim, TWO_TABLES, content_type="text/html").status == status


GAPPED = [["Yard", "Employees", "Cranes", "Berths"], ["Leith", 3100, None, 14], ["Kiel", 800, 27, None]]


def gapped_table(kind):
    if kind == "html":
        rows = ("<tr>" + "".join(f"<td>{cell or '&nbsp;'}" for cell in row) for row in GAPPED)
        return f"<table>{''.join(rows)}</table>"
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["A first sheet"])
    sheet = workbook.create_sheet()
    for row in GAPPED:
        sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def heads_in(page):
    document = extract_document(page)
    rows = rows_of(document.text, document.tables(len(document.text)), layout=document.text)
    return {document.text[cell.start : cell.end]: cell.head for row in rows for cell in row.cells if cell.head}


@pytest.mark.parametrize("kind", ["html", "xlsx"])
def test_an_empty_cell_leaves_the_others_under_their_heads(kind):
    assert heads_in(gapped_table(kind)) == {"3100": "Employees", "14": "Berths", "800": "Employees", "27": "Cranes"}


@pytest.mark.parametrize(
    ("claim", "status"), [("Leith has 14 berths.", "located"), ("Leith has 19 berths.", "misstated")]
)
def test_a_claim_on_a_row_with_an_empty_cell(claim, status):
    assert verdict(claim, gapped_table("html"), content_type="text/html").status == status


@pytest.mark.parametrize(
    "rows", ["<tr><td colspan=2>Leith<td>5<td>", "<tr><td rowspan=2>Leith<td>West<td>3<td>4<tr><td>East<td>5<td>"]
)
def test_a_merged_cell_gives_no_value_a_wrong_head(rows):
    assert "5" not in heads_in(f"<table><tr><th>Yard<th>Dock<th>Cranes<th>Berths{rows}</table>")


def test_a_row_of_plain_cells_has_the_columns_that_one_with_markup_has():
    """An empty cell and one of two blocks would leave as many blocks as cells."""
    rows = "<tr><td>Leith<td>1<td>2<tr><td>Kiel<td><b>3</b><td>4<tr><td>Vigo<td> <td>5<tr><td>Cork<td><td>6<p>7"
    document = extract_document(f"<table>{rows}</table>")
    columns = document.tables(len(document.text)).columns
    digits = {document.text[start]: column for start, column in columns.items() if column}
    assert digits == {"1": 1, "2": 2, "3": 1, "4": 2, "5": 2, "6": 2}


@pytest.mark.parametrize("caption", ["", "(In millions)"])
def test_a_row_is_indexed_by_the_keys_that_it_has_when_read(caption):
    rows = "<tr><td>Fees<td>412<td>(388)<tr><td>Opened<td>5 May<td>two<tr><td>Share<td>7<td>%<td>1,250.5"
    document = extract_document(f"<p>{caption}</p><table><tr><th>Item<th>2024<th>2023{rows}</table>")
    index = PassageIndex(document)
    for at in range(len(index.stretches)):
        assert {key for key, holders in index.holders.items() if at in holders} == index.statement(at).keys
