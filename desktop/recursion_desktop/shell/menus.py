"""The menus, and with them the one map of keys. Ctrl is Cmd on macOS.

Keys are shortcuts, so Qt lets a field that is being edited keep the ones that it uses.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenuBar

from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.lessons.editing.lesson_files import LessonFiles
from recursion_desktop.lessons.lessons import Lessons
from recursion_desktop.lessons.presenting.presentation import Presentation
from recursion_desktop.shell.appearance import Appearance
from recursion_desktop.shell.keys import CommandMenu, Keys
from recursion_desktop.shell.saving import Saving
from recursion_desktop.tabs.catalogue import TABS
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.tabs.tab_set import TabSet
from recursion_desktop.widgets.controls import Menu, literal
from recursion_desktop.workspace.history import REDO, UNDO
from recursion_desktop.workspace.player import Player


class Menus(QMenuBar):
    quit_wanted = Signal()
    keys_wanted = Signal()
    guide_wanted = Signal()
    export_wanted = Signal()
    copy_wanted = Signal()  # Of the picture.

    def __init__(
        self,
        tabs: TabSet,
        lessons: Lessons,
        presentation: Presentation,
        appearance: Appearance,
        saving: Saving,
    ) -> None:
        super().__init__()
        self.commands: list[QAction] = []
        titles = "&File", "&Edit", "&Step", "&View", "&Lesson", "&Help"
        menus = [CommandMenu(title, self, presentation) for title in titles]
        self.file, self.edit, self.step, self.view, self.lesson, self.help = menus
        for menu in menus:
            self.addMenu(menu)
        keys = Keys(tabs, lessons)
        self._fill_file(lessons.lesson_files, saving)
        self._fill_edit(keys)
        self._fill_step(keys)
        self._fill_view(tabs, appearance)
        self._fill_lesson(keys, lessons, presentation)
        self.add(self.help, "Guide", self.guide_wanted.emit, "Shift+F1")
        self.add(self.help, "Keys", self.keys_wanted.emit, "F1")

    def add(
        self,
        menu: Menu,
        text: str,
        act: Callable[[], object],
        *keys: str,
        ticked: Callable[[], bool] | None = None,
    ) -> QAction:
        action = menu.add(text, act, checked=ticked() if ticked else None)
        if ticked:  # Qt moves the tick even when the command does nothing.
            menu.aboutToShow.connect(lambda: action.setChecked(ticked()))
        action.setShortcuts([QKeySequence(key) for key in keys])
        self.commands.append(action)
        return action

    def _fill_file(self, lesson_files: LessonFiles, saving: Saving) -> None:
        add = partial(self.add, self.file)
        add("New lesson", lesson_files.new, "Ctrl+N")
        add("Open…", lesson_files.choose_file, "Ctrl+O")
        for title, fill in (
            ("Built-in lessons", lesson_files.list_built_in),
            ("Recent lessons", lesson_files.list_recent),
        ):
            submenu = self.file.submenu(title)
            submenu.aboutToShow.connect(partial(fill, submenu))
        self.file.addSeparator()
        save = add("Save", saving.save, "Ctrl+S")
        save_as = add("Save as…", saving.save_as, "Ctrl+Shift+S")

        def name_what_is_saved() -> None:
            save.setText(literal(f"Save {saving.subject}"))
            save_as.setText(literal(f"Save {saving.subject} as…"))

        self.file.aboutToShow.connect(name_what_is_saved)
        add("Export…", self.export_wanted.emit)
        self.file.addSeparator()
        add("Quit", self.quit_wanted.emit, "Ctrl+Q")

    def _fill_edit(self, keys: Keys) -> None:
        add = partial(self.add, self.edit)
        add("Undo", partial(keys.travel, UNDO), "Ctrl+Z")
        add("Redo", partial(keys.travel, REDO), "Ctrl+Shift+Z", "Ctrl+Y")
        self.edit.addSeparator()
        add("Copy the code", partial(keys.with_tab, _copy_code))
        copy_picture = partial(keys.with_picture, self.copy_wanted.emit)
        add("Copy the picture", copy_picture, "Ctrl+Shift+C")

    def _fill_step(self, keys: Keys) -> None:
        add = partial(self.add, self.step)

        def move(text: str, act: Callable[[Player], None], key: str) -> None:
            add(text, partial(keys.with_tab, lambda tab: act(tab.player)), key)

        def press_digit(digit: int) -> None:
            keys.with_tab(lambda tab: tab.press_digit(digit))

        add("Next, wherever the focus is", keys.forward, "PgDown")
        add("Previous, wherever the focus is", keys.back, "PgUp")
        self.step.addSeparator()
        add("Next step", keys.next_step, "Right")
        add("Previous step", keys.previous_step, "Left")
        move("Play or pause", Player.play_or_pause, "Space")
        move("First step", Player.first, "Home")
        move("Last step", Player.last, "End")
        self.step.addSeparator()
        move("Step over the call", Player.step_over, "Shift+Right")
        move("Step back over the call", Player.step_back_over, "Shift+Left")
        move("Next milestone", Player.next_milestone, "Ctrl+Right")
        move("Previous milestone", Player.previous_milestone, "Ctrl+Left")
        self.step.addSeparator()
        columns = self.step.submenu("Play a column or square")
        for digit in range(1, 10):
            self.add(columns, str(digit), partial(press_digit, digit), str(digit))
        return_to_game = partial(keys.with_tab, lambda tab: tab.return_to_game())
        add("Back from a search to its game", return_to_game, "Backspace")

    def _fill_view(self, tabs: TabSet, appearance: Appearance) -> None:
        add = partial(self.add, self.view)
        for number, (name, entry) in enumerate(TABS.items(), start=1):
            add(entry.title, partial(tabs.show, name), f"Ctrl+{number}")
        self.view.addSeparator()

        def shows(panel: str) -> bool:
            return bool(tabs.built and getattr(tabs.current.workspace.view, panel))

        for name, title in (("code", "Code"), ("stack", "Call stack"), ("call_tree", "Call tree")):
            add(title, partial(tabs.toggle_panel, name), ticked=partial(shows, name))
        self.view.addSeparator()
        add("Larger text", partial(appearance.change_text_size, 1), "Ctrl++", "Ctrl+=")
        add("Smaller text", partial(appearance.change_text_size, -1), "Ctrl+-")
        add("Normal text", partial(appearance.change_text_size, 0), "Ctrl+0")
        themes, one_of = self.view.submenu("Theme"), QActionGroup(self)

        def is_theme(name: str) -> bool:
            return name == appearance.settings.theme

        for name in THEMES:
            choose, ticked = partial(appearance.set_theme, name), partial(is_theme, name)
            one_of.addAction(self.add(themes, name.capitalize(), choose, ticked=ticked))
        add("Motion", appearance.toggle_motion, ticked=lambda: appearance.settings.motion)

    def _fill_lesson(self, keys: Keys, lessons: Lessons, presentation: Presentation) -> None:
        add = partial(self.add, self.lesson)
        add("Add to lesson", keys.add_slide, "Ctrl+L")
        add("Add a text", lessons.inserter.add_text)
        add("Add a question", lessons.inserter.add_question)
        add("Insert slides from a file…", lessons.inserter.choose_file)
        add("Show or hide the slides", lessons.toggle_panel, "Ctrl+Shift+L")
        add("Next slide", partial(keys.change_slide, 1), "Ctrl+PgDown")
        add("Previous slide", partial(keys.change_slide, -1), "Ctrl+PgUp")
        add("Count a show of hands", lessons.heading_page.hands.open, "H")
        self.lesson.addSeparator()
        # Some clickers add the Shift, and a MacBook's F5 starts dictation.
        add("Present", presentation.present, "F5", "Shift+F5", "Ctrl+Shift+P")
        add("Present from the first slide", presentation.present_from_start)
        add("Present this tab alone", presentation.present_tab)
        while_presenting = (
            add("Leave presenting", presentation.escape, "Esc"),
            add("Blank the screen", presentation.toggle_blank, "B", "."),
            add("Overview of the slides", presentation.open_overview, "O"),
            add("Go to slide number…", partial(presentation.open_overview, with_grid=False), "G"),
            add("Change the input", presentation.toggle_controls, "I"),
            add("Pen", presentation.pen.toggle, "D", ticked=lambda: presentation.pen.in_hand),
            add("Erase the ink", presentation.pen.erase, "E"),
        )
        add(
            "Highlight the pointer",
            presentation.ring.toggle,
            "P",
            ticked=presentation.ring.isVisible,
        )

        def enable() -> None:
            for action in while_presenting:
                action.setEnabled(presentation.active)

        presentation.changed.connect(enable)
        enable()


def _copy_code(tab: DemoTab) -> None:
    if tab.workspace.recording:
        QApplication.clipboard().setText(tab.workspace.recording.listing.text)
