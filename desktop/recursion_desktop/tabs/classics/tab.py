"""The Classics tab. It offers every demo that the catalogue lists under its name."""

from functools import partial
from pathlib import Path
from typing import Any

from recursion_core.classics.classic import Classic
from recursion_core.lessons.demos import demo_type
from recursion_core.tracing import Scene
from recursion_desktop.stages.catalogue import demos_in
from recursion_desktop.tabs.classics.controls import Controls
from recursion_desktop.tabs.classics.folder_controls import FolderControls
from recursion_desktop.tabs.classics.go_controls import GoControls
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.painted import Pointer

_NAMES = demos_in("classics")
# The demos that need more than fields and menus.
_CONTROLS = {"folder-traversal": FolderControls, "go-repetition": GoControls}


def _classic(name: str) -> type[Classic[Any]]:
    demo = demo_type(name)
    assert issubclass(demo, Classic)
    return demo


def _examples_of(demo: type[Classic[Any]]) -> dict[str, Scene]:
    return {title: demo.example(**changes) for title, changes in demo.examples.items()}


class ClassicsTab(DemoTab):
    name = "classics"

    def __init__(self) -> None:
        super().__init__()
        self.topic = MenuButton("", self._list_topics)
        self.topic.setAccessibleName("Demo")
        self._made: dict[str, Controls] = {}

        self.controls.add(self.topic)
        self.set_controls()
        self._show_controls(_NAMES[0])
        self.workspace.failed.connect(self._revert_picks)
        self.workspace.cancelled.connect(self._revert_picks)
        self.playback.clicked.connect(self._click)

    def examples(self) -> dict[str, Scene]:
        return {
            f"{demo.topic}: {title}": scene
            for demo in map(_classic, _NAMES)
            for title, scene in _examples_of(demo).items()
        }

    def first_example(self) -> Scene:
        return _classic(_NAMES[0]).example()

    def list_examples(self, menu: Menu) -> None:
        for title, scene in _examples_of(self.current.demo).items():
            menu.add(title, partial(self.open_example, scene))

    def show_options(self, scene: Scene) -> None:
        self._show_controls(scene.demo)
        self.current.show(scene)

    def open_file(self, path: Path) -> None:
        self.current.open_file(path)

    def _show_controls(self, name: str) -> None:
        if name not in self._made:
            kind = _CONTROLS.get(name, Controls)
            self._made[name] = made = kind(self.workspace, self.notice, self.sheet, _classic(name))
            for field in made.fields.values():
                field.entered.connect(self.setFocus)
            self.controls.add(*made.widgets, before=self.tools.view)
        self.current = self._made[name]
        self.topic.setText(self.current.demo.topic)
        self.opens = self.current.opens
        for each in self._made.values():
            for widget in each.widgets:
                widget.setVisible(each is self.current)

    def _list_topics(self, menu: Menu) -> None:
        for name in _NAMES:
            shown = name == self.current.demo.name
            menu.add(_classic(name).topic, partial(self._switch, name), checked=shown)

    def _switch(self, name: str) -> None:
        self.workspace.switch_to(_classic(name).example())

    def _revert_picks(self) -> None:
        """Refused text stays, to be mended, but a menu always names what is on screen."""
        for scene in self.workspace.scenes[:1]:
            self.current.show_picks(scene)

    def _click(self, pointer: Pointer) -> None:
        """A click builds on the one before, so it waits until that is on screen."""
        self.workspace.when_ready(lambda: self.current.click(pointer))
