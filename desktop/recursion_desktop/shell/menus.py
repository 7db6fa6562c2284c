"""The menus, and with them the one map of keys. Ctrl is Cmd on macOS.

Keys are shortcuts, so Qt lets a field that is being edited keep the ones that it uses.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication

from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.widgets.controls import Menu
from recursion_desktop.workspace.history import REDO, UNDO
from recursion_desktop.workspace.player import Player

if TYPE_CHECKING:
    from recursion_desktop.export.menu import Exporter
    from recursion_desktop.shell.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        titles = "&File", "&Edit", "&Step", "&View", "&Lesson", "&Help"
        menus = [Menu(title, window) for title in titles]
        self.file, self.edit, self.step, self.view, self.lesson, self.help = menus
        for menu in menus:
            window.menuBar().addMenu(menu)
        self._fill_file()
        self._fill_edit()
        self._fill_step()
        self._fill_view()
        self._fill_lesson()
        self.add(self.help, "Keys", window.show_keys, "F1")

    def add(
        self,
        menu: Menu,
        text: str,
        act: Callable[[], object],
        *keys: str,
        checked: bool | None = None,
    ) -> QAction:
        action = menu.add(text, act, checked=checked)
        action.setShortcuts([QKeySequence(key) for key in keys])
        self._window.addAction(action)  # So that its keys work while the menu bar is hidden.
        return action

    def _fill_file(self) -> None:
        lesson_files, add = self._window.lessons.lesson_files, partial(self.add, self.file)
        add("New lesson", lesson_files.new, "Ctrl+N")
        add("Open…", lesson_files.choose_file, "Ctrl+O")
        for title, fill in (
            ("Built-in lessons", lesson_files.list_built_in),
            ("Recent lessons", lesson_files.list_recent),
        ):
            submenu = self.file.submenu(title)
            submenu.aboutToShow.connect(partial(fill, submenu))
        self.file.addSeparator()
        add("Save", lesson_files.save, "Ctrl+S")
        add("Save as…", lesson_files.save_as, "Ctrl+Shift+S")
        export = self.file.submenu("Export")
        export.aboutToShow.connect(lambda: self._exporter.list_exports(export))
        self.file.addSeparator()
        add("Quit", self._window.close, "Ctrl+Q")

    @cached_property
    def _exporter(self) -> "Exporter":
        from recursion_desktop.export.menu import Exporter  # Not at launch, which it would slow.

        return Exporter(self._window)

    def _fill_edit(self) -> None:
        window, add = self._window, partial(self.add, self.edit)
        add("Undo", partial(window.lessons.travel, UNDO), "Ctrl+Z")
        add("Redo", partial(window.lessons.travel, REDO), "Ctrl+Shift+Z", "Ctrl+Y")
        self.edit.addSeparator()
        add("Copy the code", self._copy_code)
        add("Copy the picture", lambda: self._exporter.copy_picture(), "Ctrl+Shift+C")

    def _copy_code(self) -> None:
        if recording := self._window.tab.recording:
            QApplication.clipboard().setText(recording.listing.text)

    def _fill_step(self) -> None:
        lessons, add = self._window.lessons, partial(self.add, self.step)

        def move(text: str, act: Callable[[Player], None], key: str) -> None:
            add(text, partial(lessons.with_tab, lambda tab: act(tab.player)), key)

        add("Next, wherever the focus is", lessons.forward, "PgDown")
        add("Previous, wherever the focus is", lessons.back, "PgUp")
        self.step.addSeparator()
        add("Next step", lessons.next_step, "Right")
        add("Previous step", lessons.previous_step, "Left")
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
            self.add(columns, str(digit), partial(self._press_digit, digit), str(digit))
        return_to_game = partial(lessons.with_tab, lambda tab: tab.return_to_game())
        add("Back from a search to its game", return_to_game, "Backspace")

    def _press_digit(self, digit: int) -> None:
        self._window.lessons.with_tab(lambda tab: tab.press_digit(digit))

    def _fill_view(self) -> None:
        window, add = self._window, partial(self.add, self.view)
        for number, (name, title) in enumerate(window.tab_titles.items(), start=1):
            add(title, partial(window.show_tab, name), f"Ctrl+{number}")
        self.view.addSeparator()
        panels = {
            name: add(title, partial(window.toggle_panel, name), checked=False)
            for name, title in (
                ("code", "Code"),
                ("stack", "Call stack"),
                ("call_tree", "Call tree"),
            )
        }

        def tick_panels() -> None:
            for name, action in panels.items():
                action.setChecked(getattr(window.tab.view, name))

        self.view.aboutToShow.connect(tick_panels)
        self.view.addSeparator()
        add("Larger text", partial(window.change_text_size, 1), "Ctrl++", "Ctrl+=")
        add("Smaller text", partial(window.change_text_size, -1), "Ctrl+-")
        add("Normal text", partial(window.change_text_size, 0), "Ctrl+0")
        themes, one_of = self.view.submenu("Theme"), QActionGroup(window)
        for name in THEMES:
            choose = partial(window.set_theme, name)
            one_of.addAction(
                themes.add(name.capitalize(), choose, checked=name == window.settings.theme)
            )
        add("Motion", window.toggle_motion, checked=window.settings.motion)

    def _fill_lesson(self) -> None:
        lessons, presentation = self._window.lessons, self._window.presentation
        add = partial(self.add, self.lesson)
        add("Add to lesson", lessons.add, "Ctrl+L")
        add("Show or hide the slides", lessons.toggle_panel, "Ctrl+Shift+L")
        add("Next slide", partial(lessons.change_slide, 1), "Ctrl+PgDown")
        add("Previous slide", partial(lessons.change_slide, -1), "Ctrl+PgUp")
        self.lesson.addSeparator()
        add("Present", presentation.present, "F5", "Shift+F5")  # Some clickers add the Shift.
        add("Present from the first slide", presentation.present_from_start)
        add("Present this tab alone", presentation.present_tab)
        while_presenting = (
            add("Leave presenting", presentation.leave, "Esc"),
            add("Blank the screen", presentation.toggle_blank, "B", "."),
        )
        add("Highlight the pointer", presentation.ring.toggle, "P", checked=False)

        def enable() -> None:
            for action in while_presenting:
                action.setEnabled(presentation.active)

        presentation.changed.connect(enable)
        enable()
