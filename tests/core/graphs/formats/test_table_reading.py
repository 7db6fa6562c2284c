"""Tables of prerequisites, as catalogues and planners write them."""

import pytest

from recursion_core.graphs.formats import read_text

NAMES = ["A", "B", "C", "CS 101", "CS 102", "Sets, Maps and Logic", "f(x)"]


def edges(reading):
    return "|".join(sorted(map(">".join, reading.graph.edges())))


def check_warning(reading, text):
    said = [warning.cause for warning in reading.warnings]
    assert any(text in cause for cause in said) if text else not said


@pytest.mark.parametrize(
    ("cell", "needs", "warning"),
    [
        ("A, B, and C", "A|B|C", ""),
        ("A & B; C.", "A|B|C", ""),
        ("A B", "A|B", ""),
        ("both A and B", "A|B", ""),
        ("Prerequisite: A", "A", ""),
        ("Prerequisites: MA 1, A", "MA 1|A", ""),
        ("Prerequisite: none.", "", ""),
        *((nothing, "", "") for nothing in ("None.", "N/A", "—", "No prerequisites", "(none)")),
        *((later, "", "not yet decided") for later in ("TBD", "t.b.a.", "To be decided", "?")),
        ("A and TBC", "A", "“TBC” is a need not yet decided"),
        ("A (2024), B", "A|B", ""),
        ("A (grade C)", "A", "“(grade C)” was taken as a remark"),
        ("A (C or better) and B", "A|B", "remark"),
        ("A and (B or C)", "A|B|C", "choice"),
        ("(A and B) or C", "A|B|C", "choice"),
        ("A (or B)", "A|B", "choice"),
        ("A, B, or C", "A|B|C", "choice"),
        ("A and/or B", "A|B", "choice"),
        ("A/MA 1", "A|MA 1", "choice"),
        ("One of: A, B", "A|B", "choice"),
        ("MA 1 OR MA 2", "MA 1|MA 2", "choice"),
        ("CS 101 and 102", "CS 101|CS 102", ""),
        ("CS 101/102", "CS 101|CS 102", "choice"),
        ("Sets, Maps and Logic and f(x)", "Sets, Maps and Logic|f(x)", ""),
        ("a pass in CS 101", "CS 101", "“a pass in CS 101” was read as “CS 101”"),
        ("Prerequisite: A. Corequisite: B.", "A|B", "what follows “Corequisite”"),
        ("CS 1010, A-level, TCP/IP, St. Ives", "CS 1010|A-level|TCP/IP|St. Ives", ""),
        ("A, Research and Design", "A|Research and Design", ""),
        ("A, MA 1, and MA 2", "A|MA 1|MA 2", ""),
        ("A, MA 1 and 2", "A|MA 1|MA 2", ""),
        ("Programming (CS 101)", "CS 101", "“Programming (CS 101)” was read as"),
        ("MA 1 (grade C), A", "MA 1|A", "remark"),
        ("either (A or B)", "A|B", "choice"),
        ("Logic and (A or B) and Maths", "Logic|A|B|Maths", "choice"),
        ("Maths (higher)", "Maths (higher)", ""),
        ("['A', 'B']", "A|B", ""),
    ],
)
def test_the_wording_of_a_cell(cell, needs, warning):
    rows = "".join(f'"{name}",\n' for name in NAMES)
    reading = read_text(f'Course,Prerequisites\n{rows}X,"{cell}"\n')
    assert "|".join(reading.graph.needs["X"]) == needs
    check_warning(reading, warning)


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Course,Prereq 1,Prereq 2\na,,\nb,a,x", "b>a|b>x", ""),
        ("Course,1st prerequisite,Second prerequisite\na,,\nb,a,x", "b>a|b>x", ""),
        ("Course,Needs,Needs\na,,\nb,a,x", "b>a|b>x", ""),
        ("Task,Required by\na,b,c\nb,c", "b>a|c>a|c>b", ""),
        ('Task,Blocks\na,"b, c"\nc,', "b>a|c>a", ""),
        ("Task,Prerequisite for\na,b", "b>a", ""),
        ("Task,Blocks,Blocked by\na,b,\nb,,\nc,,b", "b>a|c>b", ""),
        ("Predecessor,Successor,Lag\na,b,2", "b>a", ""),
        ("Task,Needed by,Depends on\na,1 May,\nb,2 May,a", "b>a", "“Needed by”"),
        ("Code,Requirements,Prerequisites\na,Be keen,\nb,Pass a well,a", "b>a", "“Requirements”"),
        ("Code,Required,Prerequisites\na,yes,\nb,no,a", "b>a", "“Required”"),
        ("Code,Prerequisites,Corequisites\na,,\nb,a,c\nc,,", "b>a", "“Corequisites”"),
        ("ID,Days,Predecessors\n1,2,\n2,1,1", "2>1", ""),
        ("name,needs\nsrc,\nsrc/a,\nx,src/b", "x>src/b", ""),
        ("app,object code\ncode,app", "app>object code|code>app", ""),
        ("dep1,blocks\nblocks,dep2", "blocks>dep2|dep1>blocks", ""),
    ],
)
def test_columns(text, expected, warning):
    reading = read_text(text)
    assert edges(reading) == expected
    check_warning(reading, warning)


def test_chosen_columns_are_obeyed_and_the_doubt_is_said():
    text = 'Task,Blocks\na,"b, c"\nc,'
    found = read_text(text)
    assert edges(read_text(text, columns=found.columns)) == edges(found)
    swapped = read_text(text, columns=("Task", "Blocks"))
    assert edges(swapped) == "a>b|a>c"
    check_warning(swapped, "backwards")
    one = read_text("Course,Prereq 1,Prereq 2\nb,a,x", columns=("1", "2"))
    assert edges(one) == "b>a"
    check_warning(one, "“Prereq 2”")


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Course,Is a prerequisite for\nA,B\nB,", "B>A", ""),
        ("Task,Preceded by\nA,\nB,A", "B>A", ""),
        ("Task,Must be done before\nA,B\nB,", "A>B", "may be backwards"),
        ("Subject,No,Prerequisites\nCS,101,\nCS,102,CS 101", "CS 102>CS 101", ""),
        ("No,Prerequisites,Dept\n101,,CS\n101,CS101,MA", "MA101>CS101", ""),
        ("ID,Predecessors\n1,\n2,1FS+2 days\n3,1SS;2", "2>1|3>1|3>2", "“1SS” was read as “1”"),
        ("ID,Predecessors\n1,\n2,\n3,1-2", "3>1-2", "“1-2” is no row's number"),
        ("Course,Needs\nA,\nB,A with a C or better", "B>A", "was read as “A”"),
        ("from,to\na,TBD\nb,a", "b>a", "not yet decided"),
        ("Task,Needs\nTBD,\nA,TBD", "A>TBD", ""),
        ("Task,Needs,Time\n-,-,days\nA,,2\nB,A,3", "B>A", ""),
        ("Task,Needs\nA,#REF!\nB,A", "B>A", "“#REF!” is a formula with no result"),
    ],
)
def test_catalogues_and_plans_as_they_are_exported(text, expected, warning):
    reading = read_text(text, name="plan.csv")
    assert edges(reading) == expected
    check_warning(reading, warning)


def test_markdown_that_is_only_a_table_is_a_table():
    text = "# Plan\n\n| Course | Needs |\n|---|---|\n| A | - |\n| B | A |\n"
    assert edges(read_text(text, name="plan.md")) == "B>A"
