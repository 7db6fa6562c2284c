import json
import re

import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Picture, Slide, View
from recursion_core.progress import Progress
from recursion_core.tasks.task import Branch, Tree
from recursion_core.tracing import Scene
from recursion_desktop.export.paper.figures import figure_box
from recursion_desktop.export.worksheet import Worksheet
from recursion_desktop.shell.export_dialog import ExportDialog
from recursion_desktop.shell.task_list import TaskList
from recursion_desktop.workspace.jobs import workers_running

SORT = Scene("mergesort", {"items": "<b>, *a*, x%s, $y$"})


@pytest.fixture
def lesson(tmp_path):
    Image.new("RGBA", (40, 30), "red").save(tmp_path / "red.png")
    red = (tmp_path / "red.png").read_bytes()
    question = OwnQuestion("How many calls? ![](red)", ("16", "31"), 2, "Count the inner ones.")
    slides = (
        Slide(heading="Cost", text="Halves.\n\n. . .\n\n$$n^2$$\n\n![](red)", images={"red": red}),
        Slide((SORT,), "Merging", "Private", takeaway="Split, then merge."),
        Slide(question=question, notes="Private", images={"red": red}),
        Slide(heading="A photo", picture=Picture(red, "All red")),
        Slide((Scene("dependencies"),), "Order"),
        Slide((Scene("mergesort", {"preset": "random", "size": 20}),), view=View(predict=True)),
    )
    return Lesson("Sorting & <such>", slides)


@pytest.fixture
def export(command, tmp_path, lesson):
    def run(*flags, lesson=lesson):
        write_lesson(tmp_path / "a.lesson.json", lesson)
        return command("export", tmp_path / "a.lesson.json", *flags)

    return run


@pytest.fixture
def printed(export, tmp_path):
    def run(*flags, **more):
        outcome = export("--to", tmp_path / "a.pdf", "--json", *flags, **more)
        assert outcome.status == 0, outcome.err
        pages = PdfReader(tmp_path / "a.pdf").pages
        assert json.loads(outcome.out)["count"] == len(pages)
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    return run


def test_the_worksheet_asks_and_only_the_key_answers(printed):
    asked, answered = (printed(flag, "--tasks", "all") for flag in ("--worksheet", "--answers"))
    for text in ("1. Fill in the merge tree", "<b>", "*a*", "$y$", "How many calls?", "goes next?"):
        assert text in asked
        assert text in answered
    for text in ("Count the inner ones.", "included: 7", " → ", "half goes next"):
        assert text in answered
        assert text not in asked
    assert "Private" not in asked + answered


def test_the_handout_has_text_code_and_takeaways_but_no_notes_or_answers(printed):
    text = printed("--handout")
    assert all(part in text for part in ("Halves.", "def merge(", "then merge.", "All red"))
    assert not any(part in text for part in ("Private", "inner ones", ". . ."))


def test_the_handout_asks_each_question_where_the_lecture_does(printed):
    slides = (
        Slide(heading="Stairs", question=OwnQuestion("How many ways?", ("Six", "Eight"), 2)),
        Slide(heading="Sums", text="Each count is a sum."),
        Slide(question=OwnQuestion("Of what?", (), "The two before", "Begin with a stair.")),
    )
    text = " ".join(printed("--handout", lesson=Lesson("", slides)).split())
    assert "Stairs How many ways? A Six B Eight Sums Each count is a sum. Of what?" in text
    assert not any(part in text for part in ("✓", "two before", "Begin"))


@pytest.mark.parametrize("flag", ["--handout", "--worksheet", "--answers"])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper_is_black_and_white_within_its_margins(printed, tmp_path, flag, paper, size):
    printed(flag, "--paper", paper)
    with pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes()) as document:
        for page in document:
            assert tuple(map(round, page.get_size())) == size
            red, green, blue = page.render().to_pil().convert("RGB").split()
            assert red.tobytes() == green.tobytes() == blue.tobytes()
            left, _, right, bottom = ImageChops.invert(red).getbbox()
            assert min(left, size[0] - right, size[1] - bottom) > 20


def test_each_version_has_its_own_key(printed):
    lesson = Lesson("", (Slide((Scene("karatsuba"),)),))
    asked = re.findall(r"(\d{4}) × (\d{4}) =", printed("--versions", 3, lesson=lesson))
    key = printed("--answers", "--versions", 3, lesson=lesson)
    assert len(set(asked)) == 3
    for letter, (x, y) in zip("ABC", asked, strict=True):
        own = key.split(f"Version {letter}")[-1].split("Version")[0]
        assert f"{x} × {y} = {int(x) * int(y)}" in own


def test_a_task_with_no_variant_is_reported(export, tmp_path):
    outcome = export("--to", tmp_path / "a.pdf", "--versions", 2, "--tasks", "1,2,4")
    assert "share task 3," in outcome.err


def test_tasks_are_listed_and_chosen(export, printed):
    tasks = json.loads(export("--list-tasks", "--json").out)["tasks"]
    assert [task["kind"] for task in tasks] == ["merge-tree", "question", "order", "predict"]
    text = printed("--worksheet", "--tasks", "order,2")
    assert re.findall(r"\d\. (?:Give|Merging|Fill)", text) == ["1. Give", "2. Merging"]


def test_tasks_are_ticked_in_the_dialog(qtbot, lesson):
    chosen = []
    tasks = TaskList(lesson, "1,3", chosen.append)
    qtbot.addWidget(tasks)
    qtbot.waitUntil(lambda: tasks.count() == 4, timeout=30_000)
    for row in (0, 2):
        tasks.item(row).setCheckState(Qt.CheckState.Unchecked)
    assert chosen == ["3", "none"]


def test_the_dialog_keeps_the_chosen_tasks_for_the_key_of_the_same_lesson(qtbot, lesson):
    qtbot.addWidget(window := QWidget())
    dialog = ExportDialog(window)
    dialog.kind = Worksheet
    dialog.offer(lesson, lesson, None)
    qtbot.waitUntil(lambda: dialog.controls["tasks"].count() == 4, timeout=30_000)
    dialog.controls["tasks"].item(0).setCheckState(Qt.CheckState.Unchecked)
    for offered, tasks in ((lesson, "2,3"), (Lesson("", lesson.slides[:2]), "")):
        dialog.reject()
        dialog.offer(offered, offered, None)
        assert dialog.options.tasks == tasks
    qtbot.waitUntil(lambda: not workers_running(), timeout=30_000)


def test_a_long_handout_gives_up_its_pictures_and_a_longer_is_refused(export, lesson, tmp_path):
    def handout(count):
        picture = lesson.slides[3].picture
        slides = (Slide(heading=f"Part {n}", picture=picture, takeaway="So.") for n in range(count))
        return export("--to", tmp_path / "a.pdf", "--handout", lesson=Lesson("", tuple(slides)))

    assert "pictures are left out" in handout(60).err
    assert len(PdfReader(tmp_path / "a.pdf").pages) <= 8
    assert "does not fit a handout of 8 pages" in handout(200).err


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--versions", 0], "1 to 26"),
        (["--handout", "--versions", 2], "--versions"),
        (["--tasks", "9"], "“9”"),
        (["--tasks", "none"], "at least one"),
        (["--worksheet", "--slide", 1], "no task"),
    ],
)
def test_bad_requests_get_one_line(export, tmp_path, flags, named):
    status, _, err = export("--to", tmp_path / "a.pdf", *flags)
    assert (status, err.count("\n")) == (2, 1)
    assert named in err


def test_a_tree_too_wide_to_draw_gets_a_row_of_room_for_each_call(qapp):
    leaves = (Branch("move(0, 'A', 'C', 'B')"),) * 15
    tree = Tree(Branch("hanoi(3)", children=leaves), is_answer=True)
    room, key = (figure_box(tree, 700, is_key, Progress()) for is_key in (False, True))
    assert room.height > 1.3 * key.height > 16 * 15
