"""The menus, and with them the one map of keys. Ctrl is Cmd on macOS.

Keys are shortcuts, so Qt lets a field that is being edited keep the ones that it uses.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication

from recursion_desktop.theme import THEMES
from recursion_desktop.widgets.controls import Menu

if TYPE_CHECKING:
    from recursion_desktop.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.file, self.edit, self.step, self.view, self.help = menus = [
            Menu(title, window) for title in ("&File", "&Edit", "&Step", "&View", "&Help")
        ]
        for menu in menus:
            window.menuBar().addMenu(menu)
        self._fill_file()
        self._fill_edit()
        self._fill_step()
        self._fill_view()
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
        self.add(self.file, "Open…", self._window.choose_file, "Ctrl+O")
        self.file.addSeparator()
        self.add(self.file, "Quit", self._window.close, "Ctrl+Q")

    def _fill_edit(self) -> None:
        window, add = self._window, partial(self.add, self.edit)
        add("Undo", lambda: window.tab.undo(), "Ctrl+Z")
        add("Redo", lambda: window.tab.redo(), "Ctrl+Shift+Z", "Ctrl+Y")
        self.edit.addSeparator()
        add("Copy the code", self._copy_code)

    def _copy_code(self) -> None:
        if recording := self._window.tab.recording:
            QApplication.clipboard().setText(recording.listing.text)

    def _fill_step(self) -> None:
        window, add = self._window, partial(self.add, self.step)
        add("Next, wherever the focus is", window.forward, "PgDown")
        add("Previous, wherever the focus is", window.back, "PgUp")
        self.step.addSeparator()
        add("Next step", lambda: window.tab.player.forward(), "Right")
        add("Previous step", lambda: window.tab.player.back(), "Left")
        add("Play or pause", lambda: window.tab.player.play_or_pause(), "Space")
        add("First step", lambda: window.tab.player.first(), "Home")
        add("Last step", lambda: window.tab.player.last(), "End")
        self.step.addSeparator()
        add("Step over the call", lambda: window.tab.player.step_over(), "Shift+Right")
        add("Step back over the call", lambda: window.tab.player.step_back_over(), "Shift+Left")
        add("Next milestone", lambda: window.tab.player.next_milestone(), "Ctrl+Right")
        add("Previous milestone", lambda: window.tab.player.previous_milestone(), "Ctrl+Left")
        self.step.addSeparator()
        columns = self.step.submenu("Drop a disc")
        for digit in range(1, 8):
            self.add(columns, f"Column {digit}", partial(self._press_digit, digit), str(digit))
        add("Back from a search to its game", lambda: window.tab.return_to_game(), "Backspace")

    def _press_digit(self, digit: int) -> None:
        self._window.tab.press_digit(digit)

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
