"""The tasks on paper with room to write, in one version or several, and their answer key."""

from collections.abc import Iterator
from string import ascii_uppercase

from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tasks.offers import offers_of, read_choice, versions_of
from recursion_core.tasks.task import Blank, Task
from recursion_core.words import listed
from recursion_desktop.export.options import MOST_VERSIONS
from recursion_desktop.export.paper.boxes import Box, flowed, paginated, stacked
from recursion_desktop.export.paper.figures import figure_box
from recursion_desktop.export.paper.questions import question_boxes
from recursion_desktop.export.paper.sheets import Printed, Sheet
from recursion_desktop.export.paper.words import blank_box, plain

_BETWEEN_TASKS = 26


class Worksheet(Printed):
    title, most = "Worksheet", 500
    purpose = "Whole tasks to work on paper, in one version or several"
    flag, takes = "--worksheet", ("tasks", "versions", "seed", "paper")
    is_key = False

    def lay_out(self, progress: Progress) -> list[Sheet]:
        options = self.options
        if not 1 <= options.versions <= MOST_VERSIONS:
            raise InputError(
                f"There can be from 1 to {MOST_VERSIONS} versions, not {options.versions:,}."
            )
        offers = offers_of(self.lesson, progress)
        if not offers:
            raise InputError(
                "There is no task for a worksheet here: add a question, or a demo whose input is "
                "small enough to work by hand."
            )
        chosen = [offers[number - 1] for number in read_choice(options.tasks, offers)]
        if not chosen:
            raise InputError("Choose at least one task.")
        versions = versions_of(chosen, options.versions, options.seed, progress)
        self._warn_of_repeats(versions)
        sheets: list[Sheet] = []
        for letter, tasks in zip(ascii_uppercase, versions, strict=False):
            if len(sheets) <= self.most:
                sheets += self._sheets_of(
                    tasks, f"Version {letter}" * (len(versions) > 1), progress
                )
        return sheets

    def _warn_of_repeats(self, versions: list[list[Task]]) -> None:
        columns = enumerate(zip(*versions, strict=True), 1)
        repeated = [
            str(number)
            for number, tasks in columns
            if any(tasks.count(task) > 1 and not task.question for task in tasks)
        ]
        if repeated:
            which = "task" if len(repeated) == 1 else "tasks"
            self.warnings.append(
                f"Some versions share {which} {listed(repeated, 20)}, for want of enough variants."
            )

    def _sheets_of(self, tasks: list[Task], version: str, progress: Progress) -> Iterator[Sheet]:
        boxes = (self._task_box(number, task, progress) for number, task in enumerate(tasks, 1))
        pages = paginated(boxes, self.body.height(), _BETWEEN_TASKS, squeeze=0.92)
        for number, page in enumerate(pages, 1):
            aside = self.title if self.is_key or number > 1 else "Name: " + "_" * 24
            yield Sheet(
                page,
                "   ".join(filter(None, (version, aside))),
                "  ·  ".join(filter(None, (version, f"{number} / {len(pages)}"))),
            )

    def _task_box(self, number: int, task: Task, progress: Progress) -> Box:
        progress.check()
        width, key = self.body.width(), self.is_key
        if (slide := task.question) and slide.question:
            heading = plain(f"{number}. {slide.heading}", width, 16, bold=True)
            boxes = [heading, *question_boxes(slide, width, key, progress)]
            blank = Blank("Why?", "", 2) if slide.question.choices else Blank("Answer:", "", 4)
            return stacked(boxes if key else [*boxes, blank_box(blank, width, key)], 7)
        figures = (*task.figures, task.code) if task.code and not key else task.figures
        boxes = [
            plain(f"{number}. {task.title}", width, 16, bold=True),
            plain(task.statement, width),
            Box(0, 0),
            flowed((figure_box(figure, width, key, progress) for figure in figures), width),
            stacked(blank_box(blank, width, key) for blank in task.blanks),
        ]
        return stacked([*boxes, plain(task.remark, width)] if key and task.remark else boxes, 6)


class AnswerKey(Worksheet):
    title, flag, is_key = "Answer key", "--answers", True
    purpose = "The same tasks and versions, worked"
