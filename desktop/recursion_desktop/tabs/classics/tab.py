"""The Classics tab. It offers every demo whose stages are in this folder."""

from functools import partial
from pathlib import Path
from typing import Any

from recursion_core.classics.classic import Classic
from recursion_core.lessons.demos import demo_type
from recursion_core.tracing import Scene
from recursion_desktop.playback.staging import STAGES, tab_of
from recursion_desktop.tabs.classics.controls import Controls, FolderControls
from recursion_desktop.tabs.classics.go_controls import GoControls
from recursion_desktop.tabs.tab import DemoTab
from recursion_desktop.widgets.controls import Menu, Picker
from recursion_desktop.widgets.painted import Pointer

# The demos that need more than fields and menus.
_CONTROLS = {"folder-traversal": FolderControls, "go-repetition": GoControls}


def _classic(name: str) -> type[Classic[Any]]:
    demo = demo_type(name)
    assert issubclass(demo, Classic)
    return demo


def _examples_of(demo: type[Classic[Any]]) -> dict[str, Scene]:
    return {title: demo.example(**changes) for title, changes in demo.examples.items()}


class ClassicsTab(DemoTab):
    def __init__(self) -> None:
        super().__init__()
        demos = {name: _classic(name) for name in STAGES if tab_of(Scene(name)) == "classics"}
        self.all_controls = {n: _CONTROLS.get(n, Controls)(self, demo) for n, demo in demos.items()}
        self.topic = Picker("{}", {name: demo.topic for name, demo in demos.items()}, self._switch)
        self.topic.setAccessibleName("Demo")
        self.current = next(iter(self.all_controls.values()))
        self._left_at: dict[str, Scene] = {}  # Each demo keeps its input while another is shown.
        self._clicks: list[Pointer] = []

        widgets = [widget for each in self.all_controls.values() for widget in each.widgets]
        for widget in widgets:
            widget.hide()
        self.controls.add(self.topic)
        self.set_controls(*widgets)
        self.jobs.failed.connect(self._revert_picks)
        self.jobs.cancelled.connect(self._revert_picks)
        self.jobs.settled.connect(self._take_clicks)
        self.shown.connect(self._remember)
        self.theatre.clicked.connect(self._click)

    def examples(self) -> dict[str, Scene]:
        return {
            f"{each.demo.topic}: {title}": scene
            for each in self.all_controls.values()
            for title, scene in _examples_of(each.demo).items()
        }

    def start(self) -> None:
        self._switch(self.topic.value)

    def list_examples(self, menu: Menu) -> None:
        for title, scene in _examples_of(self.current.demo).items():
            menu.add(title, partial(self.load, scene, stage=""))

    def show_options(self, scene: Scene) -> None:
        self.current = self.all_controls[scene.demo]
        self.topic.set_value(scene.demo)
        self.opens_files = self.current.opens_files
        for each in self.all_controls.values():
            for widget in each.widgets:
                widget.setVisible(each is self.current)
        self.current.show(scene)

    def open_file(self, path: Path) -> None:
        self.current.open_file(path)

    def _switch(self, name: str) -> None:
        self.load(self._left_at.get(name) or self.all_controls[name].demo.example(), stage="")

    def _revert_picks(self) -> None:
        """Refused text stays, to be mended, but a menu always names what is on screen."""
        for scene in self.scenes[:1]:
            self.topic.set_value(scene.demo)
            self.current.show_picks(scene)

    def _remember(self) -> None:
        scene = self.scenes[0]
        self._left_at[scene.demo] = scene.broken(None)

    def _click(self, pointer: Pointer) -> None:
        self._clicks.append(pointer)
        self._take_clicks()

    def _take_clicks(self) -> None:
        """A click builds on the one before, so it waits until that is on screen."""
        while self._clicks and not self.jobs.busy:
            self.current.click(self._clicks.pop(0))


TAB = ClassicsTab
