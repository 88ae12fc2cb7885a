from math import inf

import pytest

from tests.support.cases import FILES
from webapp.core.assignment import NoAssignment, hungarian
from webapp.core.errors import InputError
from webapp.labs.seating.typed_matrix import read_matrix, with_names

STEPPER = "/labs/seating/hungarian"


@pytest.mark.parametrize(
    "text",
    [
        "\t1\t2\r\n3\t\t4\r\n5\t6\t\r\n",
        ",1,2\n3,,4\n\n5,6,",
        ";1;2\n3;;4\n5;6;",
        "x 1 2\n3 - 4\n5 6 ∞",
        "[[inf, 1, 2], [3, inf, 4], [5, 6, inf]]",
        "| | 1 | 2 |\n|---|---|---|\n| 3 | | 4 |\n| 5 | 6 | |",
        "Costs\n\tA\tB\tC\nP\t\t1\t2\nQ\t3\t\t4\nR\t5\t6\t\nIn yen",
        "A,B,C,Job\n,1,2,P\n3,,4,Q\n5,6,,R",
        "Job,A,B,C,Note\nP,,1,2,ok\n2nd floor;,3,,4,ok\nR,5,6,,ok",
        "Job,A,B,C,Total\nP,,1,2,3\nQ,3,,4,7\nR,5,6,,11\nTotal,8,7,6,21",
        "A B C\nP x 1 2\nQ 3 x 4\nR 5 6 x",
    ],
)
def test_a_blank_diagonal_is_forbidden(text):
    assert read_matrix(text).costs == [[inf, 1, 2], [3, inf, 4], [5, 6, inf]]


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("1,200, 900", [[1200, 900]]),
        ("1,200, 900\n800, 1,100.5", [[1200, 900], [800, 1100.5]]),
        ('"1,200",900', [[1200, 900]]),
        ("1,200 900", [[1200, 900]]),
        ("2\t1,000", [[2, 1000]]),
        ("1.2E+03 2.5e-1", [[1200, 0.25]]),
        ("1,200,900", [[1, 200, 900]]),
        ("1,2, 3", [[1, 2, 3]]),
        ("1,5;2\n3,5;4", [[1.5, 2], [3.5, 4]]),
        ("1 2;\n3 4", [[1, 2], [3, 4]]),
        ("\t1 2\n\t3 4", [[1, 2], [3, 4]]),
        ("1\t2\n\t\n3\t4", [[1, 2], [inf, inf], [3, 4]]),
    ],
)
def test_commas_and_blanks_are_read_for_what_they_are(text, costs):
    assert read_matrix(text).costs == costs


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("Worker\t1\t2\nA\t9\t2\nB\t6\t4", "AB", "12"),
        ("Who,7,8\nA,9,2\nB,6,4", "AB", "78"),
        ("担当者,7,8\nA,9,2\nB,6,4", "AB", "78"),
        ("Crane,7,8,Total\nA,9,2,11\nB,6,4,10\nTotal,15,6,21", "AB", "78"),
        ("7,8,Total\n9,2,11\n6,4,10", "", "78"),
        ("From/To 1 2\nA 9 2\nB 6 4", "AB", "12"),
        ("\t1\t2\n1\t9\t2\n2\t6\t4", "12", "12"),
        (",0,1\n0,9,2\n1,6,4", "01", "01"),
        (",A,B\n0,9,2\n1,6,4", "01", "AB"),
        ("   A  B\n0  9  2\n1  6  4", "01", "AB"),
        ("Job,A,B\n1,9,2\n2,6,4", "12", "AB"),
        ("\tA\tB\nX\t9\t2\nY\t6\t4", "XY", "AB"),
        ("X Y\n9 2\n6 4", "", "XY"),
    ],
)
def test_numbers_and_an_x_can_be_names(text, rows, columns):
    matrix = read_matrix(text)
    assert matrix.costs == [[9, 2], [6, 4]]
    assert (matrix.row_names, matrix.column_names) == (tuple(rows), tuple(columns))


def test_costs_that_happen_to_count_up_stay_costs():
    assert read_matrix(",1,2\n1,,3\n2,3,").costs == [[inf, 1, 2], [1, inf, 3], [2, 3, inf]]
    assert read_matrix("A,B\n1,5\n2,6").costs == [[1, 5], [2, 6]]
    assert "If it numbers the rows" in str(read_matrix("Crane,B\n1,5\n2,6").remarks[0])
    unsure = read_matrix("Ann 1 2\nBob 3 4\nCy 5 6")
    assert len(unsure.costs) == 3 and "read as costs" in unsure.remarks[0].template


def test_a_point_that_could_group_thousands_is_remarked_on():
    assert "as a decimal" in read_matrix("1.200;900\n300;400").remarks[0].template
    assert not read_matrix("1.200;0.5\n300;400").remarks


def test_names_are_shown_and_what_was_left_out_is_said(client):
    text = "Friday\n\t\tWash\tDry\n\tAlpha\t1,200\t\n\tBravo\t3\t4"
    page = client.get(STEPPER, query_string={"costs": text, "step": 99}).text
    for words in ("Alpha → Wash", "notes: row 1.", "at the edge were left out", "one number, 1200"):
        assert words in page


def test_forbidden_cells_are_drawn_at_every_step(client):
    for step in range(1, 8):
        page = client.get(STEPPER, query_string={"costs": "\t1\t2\n3\t\t4\n5\t6\t", "step": step})
        assert page.text.count('class="cell forbidden') == 3
    assert 'id="least-total">10<' in page.text


def test_the_stepper_says_why_no_assignment_is_left(client):
    page = client.get(STEPPER, query_string={"costs": "1 x x\n2 x x\n3 4 5"}).text
    assert "these rows (1, 2) need a column each, and the columns open to them number 1" in page
    assert page.count('class="cell forbidden') == 4


def test_a_named_row_of_blanks_below_the_titles_is_a_row():
    matrix = read_matrix((FILES / "matrix-blank-row.tsv").read_text())
    assert matrix.costs == [[inf, inf, inf], [1, 2, 3], [4, 5, 6]]
    assert (matrix.row_names, matrix.column_names) == (("Ann", "Bob", "Cy"), ("A", "B", "C"))
    with pytest.raises(NoAssignment) as proof:
        hungarian(matrix.costs)
    assert "these rows (Ann) need a column" in str(with_names(proof.value, matrix))


@pytest.mark.parametrize("text", ["Ann,,\nBob,1,2\nCy,3,4", ",A,B\nBob,1,2\nAnn,,"])
def test_a_name_alone_at_the_edge_is_asked_about(text):
    with pytest.raises(InputError, match="holds only “Ann”"):
        read_matrix(text)
    assert "Ann" in read_matrix(text.replace("Ann,", "Ann,-")).row_names


def test_a_row_without_a_name_among_named_rows_is_refused():
    with pytest.raises(InputError, match="Row 2 has no name, though others have"):
        read_matrix("Job,A,B\nAnn,1,2\n,3,4\nCy,5,6")


@pytest.mark.parametrize("unit", ["yen", "-", "%"])
def test_a_row_of_units_is_left_out(unit):
    matrix = read_matrix(f"Job,A,B\n,{unit},{unit}\nP,1,2\nQ,3,4")
    assert (matrix.costs, matrix.column_names) == ([[1, 2], [3, 4]], ("A", "B"))
    assert str(matrix.remarks[0]).endswith("row 2.")
