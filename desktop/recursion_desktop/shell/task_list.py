"""The tasks that a lesson offers for its worksheet, each to be ticked or not."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from recursion_core.lessons.lesson import Lesson
from recursion_core.tasks.offers import NONE, Offer, offers_of, read_choice
from recursion_desktop.workspace.jobs import Jobs


class TaskList(QListWidget):
    def __init__(self, lesson: Lesson, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Tasks")
        self._chosen, self._choose = chosen, choose
        self.itemChanged.connect(self._tell)
        self._jobs = Jobs(self)  # If it fails, so does the dialog's count, which says why.
        self._jobs.start(partial(offers_of, lesson), self._fill)

    def _fill(self, offers: list[Offer]) -> None:
        ticked = read_choice(self._chosen, offers)
        for number, offer in enumerate(offers, 1):
            item = QListWidgetItem(f"Slide {offer.slide}: {offer.task.title}")
            is_ticked = number in ticked
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            self.addItem(item)

    def _tell(self) -> None:
        states = enumerate((self.item(row).checkState() for row in range(self.count())), 1)
        self._choose(",".join(str(n) for n, s in states if s is Qt.CheckState.Checked) or NONE)
