"""View, Break it, Compare and Predict: built once, from what each demo declares."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject

from recursion_core.tracing import Scene, first_difference
from recursion_desktop.stages.catalogue import stage_types
from recursion_desktop.widgets.controls import Button, Menu, MenuButton, Picker, Toggle

if TYPE_CHECKING:
    from recursion_desktop.tabs.tab import DemoTab


class TeachingTools(QObject):
    def __init__(self, tab: "DemoTab") -> None:
        super().__init__(tab)
        self._tab = tab
        self.view = Picker("View: {}", {"": ""}, tab.choose_stage)
        self.break_it = MenuButton(
            "Break it", self._list_mistakes, tip="Run it with a classic mistake"
        )
        self.compare = MenuButton("Compare", self._list_pairs, tip="Two runs side by side")
        self.difference = Button("First difference", self._go_to_difference)
        self.predict = Toggle(
            "Predict", tab.player.set_predict, tip="Stop and ask before each decisive step"
        )
        self.buttons = (self.view, self.break_it, self.compare, self.difference, self.predict)
        for button in self.buttons:
            button.hide()
        tab.shown.connect(self._follow)
        tab.jobs.cancelled.connect(self._follow)

    def _follow(self) -> None:
        """Offer only the tools that apply to what is on screen."""
        prepared = self._tab.playback.prepared
        if not prepared:
            return
        recording, pair = prepared[0].recording, len(prepared) > 1
        demo = recording.demo
        self.view.choices = {stage.name: stage.name for stage in stage_types(recording)}
        self.view.set_value(prepared[0].stage.name)
        self.view.setVisible(len(self.view.choices) > 1)
        self.break_it.setVisible(bool(demo.mistakes) and not pair)
        self.break_it.setText("⚠ Broken" if demo.mistake else "Break it")
        self.compare.setVisible(pair or bool(demo.pairs()) or len(demo.variants()) > 1)
        self.difference.setVisible(pair)
        self.predict.setVisible(not pair and recording.has_questions)
        self.predict.setChecked(self._tab.player.predict)

    def _list_mistakes(self, menu: Menu) -> None:
        tab = self._tab
        if tab.recording is None:
            return
        scene = tab.wanted[0] if tab.wanted[0].demo == tab.scenes[0].demo else tab.scenes[0]
        menu.add("No mistake", partial(tab.load, scene.broken(None)), checked=scene.mistake is None)
        menu.addSeparator()
        for mistake in tab.recording.demo.mistakes:
            broken = scene.broken(mistake.name)
            menu.add(
                mistake.title, partial(tab.load, broken), checked=scene.mistake == mistake.name
            )

    def _list_pairs(self, menu: Menu) -> None:
        tab = self._tab
        if tab.recording is None:
            return
        demo, scenes = tab.recording.demo, tab.scenes
        if len(scenes) > 1:
            menu.add("Stop comparing", partial(tab.load, scenes[0].untitled()))
            menu.addSeparator()
        for title, pair in demo.pairs().items():
            menu.add(title, partial(tab.load, *pair), checked=pair == scenes)
        variants = [replace(scene, title=title) for title, scene in demo.variants().items()]
        if len(variants) > 1:
            menu.addSeparator()
            anything = menu.submenu("Any two")
            for left in variants:
                self._list_partners(anything.submenu(left.title), left, variants)

    def _list_partners(self, menu: Menu, left: Scene, variants: list[Scene]) -> None:
        for right in variants:
            if right is not left:
                menu.add(f"against: {right.title}", partial(self._tab.load, left, right))

    def _go_to_difference(self) -> None:
        tab = self._tab

        def show(step: int | None) -> None:
            if step is None:
                tab.notice.say("The two runs never differ.")
            else:
                tab.player.seek(step, glide=True)

        if tab.wanted == tab.scenes:
            left, right = tab.player.recordings
            tab.jobs.start(partial(first_difference, left, right), show)
