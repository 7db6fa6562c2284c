"""View, Break it, Compare and Predict: built once, from what each demo declares."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from recursion_core.tracing import Scene, first_difference
from recursion_core.tracing.comparing import timeline_of
from recursion_desktop.stages.catalogue import stage_types
from recursion_desktop.widgets.controls import Button, Menu, MenuButton, Picker, Toggle
from recursion_desktop.workspace.workspace import Workspace


class TeachingTools(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.more_pairs: Callable[[Menu], None] | None = None  # A tab's own comparisons.
        self.view = Picker("View: {}", {"": ""}, workspace.choose_stage)
        self.break_it = MenuButton(
            "Break it", self._list_mistakes, tip="Run it with a classic mistake"
        )
        self.compare = MenuButton("Compare", self._list_pairs, tip="Two runs side by side")
        self.difference = Button("First difference", self._go_to_difference)
        self.predict = Toggle(
            "Predict", workspace.player.set_predict, tip="Stop and ask before each decisive step"
        )
        self.buttons = (self.view, self.break_it, self.compare, self.difference, self.predict)
        for button in self.buttons:
            button.hide()
        workspace.shown.connect(self._follow)
        workspace.cancelled.connect(self._follow)

    def _follow(self) -> None:
        """Offer only the tools that apply to what is on screen."""
        prepared = self._workspace.prepared
        if not prepared:
            return
        recording, pair = prepared[0].recording, len(prepared) > 1
        demo = recording.demo
        self.view.choices = {stage.name: stage.name for stage in stage_types(recording)}
        self.view.set_value(prepared[0].stage.name)
        self.view.setVisible(len(self.view.choices) > 1)
        self.break_it.setVisible(bool(demo.mistakes) and not pair)
        self.break_it.setText("⚠ Broken" if demo.mistake else "Break it")
        self.compare.setVisible(
            pair or bool(self.more_pairs or demo.pairs()) or len(demo.variants()) > 1
        )
        self.difference.setVisible(pair)
        self.predict.setVisible(not pair and recording.has_questions)
        self.predict.setChecked(self._workspace.player.predict)

    def _list_mistakes(self, menu: Menu) -> None:
        if (recording := self._workspace.recording) is None:
            return
        scene = recording.scene
        menu.add("No mistake", partial(self._break, scene, None), checked=scene.mistake is None)
        menu.addSeparator()
        for mistake in recording.demo.mistakes:
            choose = partial(self._break, scene, mistake.name)
            menu.add(mistake.title, choose, checked=scene.mistake == mistake.name)

    def _break(self, shown: Scene, mistake: str | None) -> None:
        def broken(wanted: tuple[Scene, ...]) -> tuple[Scene, ...]:
            return ((wanted[0] if wanted[0].demo == shown.demo else shown).broken(mistake),)

        self._workspace.vary(broken)

    def _show(self, *scenes: Scene) -> None:
        self._workspace.vary(lambda _: scenes)

    def _list_pairs(self, menu: Menu) -> None:
        workspace = self._workspace
        if workspace.recording is None:
            return
        demo, scenes = workspace.recording.demo, workspace.scenes
        if len(scenes) > 1:
            menu.add("Stop comparing", partial(self._show, scenes[0].untitled()))
            menu.addSeparator()
        if self.more_pairs:
            self.more_pairs(menu)
        variants = [replace(scene, title=title) for title, scene in demo.variants().items()]
        own = [scene.options for scene in (demo.scene(demo.options), *variants)]
        for title, pair in demo.pairs().items():
            # A pair that brings its own input is an example, and no edit of the lecturer's file.
            show = self._show if pair[0].options in own else workspace.load
            menu.add(title, partial(show, *pair), checked=pair == scenes)
        if len(variants) > 1:
            menu.addSeparator()
            anything = menu.submenu("Any two")
            for left in variants:
                self._list_partners(anything.submenu(left.title), left, variants)

    def _list_partners(self, menu: Menu, left: Scene, variants: list[Scene]) -> None:
        for right in variants:
            if right is not left:
                menu.add(f"against: {right.title}", partial(self._show, left, right))

    def _go_to_difference(self) -> None:
        workspace = self._workspace

        def show(step: int | None) -> None:
            if step is None:
                workspace.said.emit("The two runs never differ.")
            else:
                workspace.player.seek(
                    timeline_of(workspace.player.recordings).step_of(0, step), glide=True
                )

        def look() -> None:
            if len(pair := workspace.player.recordings) > 1:
                workspace.read(partial(first_difference, pair[0], pair[1]), show)

        workspace.when_ready(look)
