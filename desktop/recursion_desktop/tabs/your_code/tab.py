"""The Your Code tab. Code that the lecturer has not seen in the editor is never run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut

from recursion_core.programs.demo import NotRecorded, ProgramDemo
from recursion_core.programs.remembering import has_cache, without_cache
from recursion_core.programs.source import tidied
from recursion_core.programs.suggesting import suggested_call
from recursion_core.text_files import LineError
from recursion_core.tracing import Ending, Scene, StepSize
from recursion_core.words import quoted
from recursion_desktop.stages.your_code.subjects import ignored_comments
from recursion_desktop.tabs.tab import DemoTab, FileKind
from recursion_desktop.tabs.your_code.files import Files
from recursion_desktop.tabs.your_code.runner import Runner
from recursion_desktop.tabs.your_code.texts import Texts, example_groups
from recursion_desktop.tabs.your_code.writing import Writing
from recursion_desktop.widgets.controls import Button, Label, Menu, Toggle
from recursion_desktop.workspace.inputs import Input, Origin

_READ_FIRST = "Read it, then press Run: it can do anything that you can do on this computer."


class YourCodeTab(DemoTab):
    name = "your_code"
    opens = (FileKind.TEXT,)

    def __init__(self) -> None:
        super().__init__()
        workspace = self.workspace
        self.files, self.runner = Files(workspace, self.notice, self), Runner(workspace)
        self.new_button = Button("New", self._start_afresh)
        self.open_button = Button(
            "Open…", partial(self.files.choose, "Open Python", self.open_file)
        )
        save = Button("Save", self.save_file)
        self.writing = writing = Writing(workspace, self.new_button, self.open_button, save)
        self.editor, self.call = writing.editor, writing.call
        self.edit = Toggle("Edit", self.show_editor, tip="Write or change the code")
        self.run_button = Button("Run", self._run_or_stop, tip="Ctrl+Enter", primary=True)
        self.remember = Toggle("Remember results", self._remember, tip="Add @cache, and run")
        self.puzzle = Toggle("Puzzle", self._hide_code, tip="Hide the code, for the class to guess")
        self._seen: set[str] = set()  # Sources that the editor has shown.
        self._against: tuple[Path, Scene] | None = None  # A student's file, and what to set by it.
        self._ran = Texts()

        label = Label("Call", secondary=True)
        self.set_controls(self.edit, label, self.call, self.run_button, self.remember, self.puzzle)
        self.playback.add_beside(writing, 42, for_panels=True)
        self.playback.show_beside(False)
        self.tools.more_pairs = self._list_pairs
        self.playback.code.clicked.connect(lambda _: self.show_editor(not workspace.presenting))
        self.editor.left.connect(partial(self.show_editor, False))
        self.call.run_wanted.connect(self.run)
        self._run_keys = QShortcut(self)
        self._run_keys.setKeys([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self._run_keys.activated.connect(self.run)
        self.runner.running_changed.connect(
            lambda running: self.run_button.setText("Stop" if running else "Run")
        )
        self.runner.finished.connect(self._show_run)
        for signal in (workspace.shown, workspace.marks_changed, workspace.cancelled):
            signal.connect(self._follow)
        workspace.shown.connect(self._mention_comments)
        workspace.failed.connect(self._show_failure)

    def examples(self) -> dict[str, Scene]:
        return {title: s for group in example_groups().values() for title, s in group.items()}

    def first_example(self) -> Scene:
        return self.examples()["Fibonacci"]

    def list_examples(self, menu: Menu) -> None:
        for heading, group in example_groups().items():
            submenu = menu.submenu(heading)
            for title, scene in group.items():
                submenu.add(title, partial(self.open_example, scene))

    def show_options(self, scene: Scene) -> None:
        self.writing.show_texts(Texts.of(scene))
        if self.workspace.input.origin is Origin.SLIDE and not self.workspace.input.refused:
            self.show_editor(False)
        self._follow()

    def show_mode(self) -> None:
        super().show_mode()
        self._run_keys.setEnabled(not self.workspace.presenting)
        if self.workspace.presenting:
            self.show_editor(False)

    # Writing and running

    def show_editor(self, shown: bool) -> None:
        had_focus = self.editor.hasFocus()
        self.edit.setChecked(shown)
        self.playback.show_beside(shown)
        if shown:
            self.editor.setFocus()
        elif had_focus:
            self.setFocus()
        self._follow()

    def run(self) -> None:
        file, scene = self._against or (None, None)
        beside = scene if file == self.workspace.input.file else None
        self._when_read(partial(self.runner.run, beside=beside))

    def _when_read(self, run: Callable[[Texts], object]) -> None:
        """Runs it, unless it came from elsewhere and has yet to be shown."""
        self.writing.hand_in()
        texts, entry = self.writing.texts, self.workspace.input
        is_ours = any(
            not scene.options.get("source") and Texts.of(scene).source == texts.source
            for scene in entry.scenes
        )
        if is_ours or self.edit.isChecked() or texts.source in self._seen:
            self._seen.add(texts.source)
            self._ran = texts
            run(texts._replace(source=tidied(texts.source)))
        else:
            self.show_editor(True)
            call = texts.call and f", with the call {quoted(texts.call)}"
            self.notice.say(f"This code came from a lesson or a file{call}. {_READ_FIRST}")

    def _run_or_stop(self) -> None:
        if self.runner.is_running:
            self.runner.stop()
        else:
            self.run()

    def _show_run(self, warning: str) -> None:
        if self.writing.texts == self._ran:
            texts = Texts.of(self.workspace.scenes[0])
            self._seen.add(texts.source)
            self.writing.show_texts(texts)
            self.show_editor(False)
        else:  # More was typed while it ran.
            self.writing.hand_in()
        self._against = None
        if warning:
            self.notice.complain(warning)
        elif (recording := self.workspace.recording) and _only_defines(recording.demo):
            self.notice.say(
                "None of the code's functions was called. Type a Call, and press Enter."
            )

    def _show_failure(self, error: Exception) -> None:
        if isinstance(error, NotRecorded) and (draft := self.workspace.input.refused):
            if Texts.of(draft).source != Texts.of(self.workspace.scenes[0]).source:
                self.show_editor(not self.workspace.presenting)
            file = self.workspace.input.file
            said = f"{quoted(file.name)} has not been run. {_READ_FIRST}" if file else ""
            self.notice.say(said or "This has not been run yet. Press Run, or Ctrl+Enter.")
        elif isinstance(error, LineError) and error.name in ("", self.writing.texts.name):
            self.show_editor(not self.workspace.presenting)
            self.editor.mark_line(error.line)
        self._follow()

    def _follow(self) -> None:
        source = self.editor.source
        if self.edit.isChecked():
            self._seen.add(source)
        self.remember.setChecked(has_cache(source))
        self.puzzle.setChecked(any(each.options.get("puzzle") for each in self.workspace.scenes))

    def _mention_comments(self) -> None:
        if self.workspace.recording and not self.workspace.in_lesson:
            self.notice.put_first(ignored_comments(self.workspace.recording.demo))

    # Teaching

    def _remember(self, wanted: bool) -> None:
        def forget(texts: Texts) -> None:
            self.runner.run(texts._replace(source=without_cache(texts.source)))

        self._when_read(self.runner.remember if wanted else forget)

    def _hide_code(self, hidden: bool) -> None:
        """Single lines would give the code away, so a puzzle is played by calls and returns."""
        self.show_editor(False)
        self.player.size = StepSize.CALLS if hidden else StepSize.DETAIL
        self.workspace.revise(
            lambda scenes: tuple(each.but(title=each.title, puzzle=hidden) for each in scenes),
            at=self.player.step,
            keep_draft=True,
        )

    def _list_pairs(self, menu: Menu) -> None:
        before, compare = self._before_the_edit(), partial(self.runner.remember, compare=True)
        menu.add("Without @cache against with it", partial(self._when_read, compare))
        menu.add("After the edit against before it", self._compare_edit, enabled=bool(before))
        choose = partial(self.files.choose, "Open a student's Python", self.open_students_file)
        menu.add("A student's file against this code…", choose)

    def _before_the_edit(self) -> Scene | None:
        self.writing.flush()
        now = self.writing.texts
        for entry in self.workspace.history.past:
            if (then := Texts.of(entry.scenes[0])).name != now.name:
                break
            if then.source != now.source:
                return replace(entry.scenes[0], title="Before the edit")
        return None

    def _compare_edit(self) -> None:
        before = self._before_the_edit()
        self._when_read(partial(self.runner.run, beside=before, title="After the edit"))

    # Files

    def open_file(self, path: Path) -> None:
        def show(file: Path, source: str) -> None:
            self._begin(Texts(source, suggested_call(source)), file)

        self.files.open(path, show)

    def open_students_file(self, path: Path) -> None:
        """It gets the same call and input, and Run will set the two side by side."""

        def show(file: Path, source: str) -> None:
            mine = self.workspace.scenes[0]
            texts = Texts.of(mine)
            self._against = file, replace(mine, title=f"Yours: {texts.name or texts.call}")
            self._begin(texts._replace(source=source), file)

        self.files.open(path, show)

    def _start_afresh(self) -> None:
        self._begin(Texts(), None)

    def _begin(self, texts: Texts, file: Path | None) -> None:
        """Other code takes the editor. The picture stays until that is run."""
        draft = texts._replace(name=file.name if file else "").draft
        scene = self.workspace.wanted[0] if self.workspace.wanted else self.first_example()
        shown = Input((scene.untitled(),), draft, file, Origin.LECTURER, step=self.player.step)
        self.workspace.restore(shown)

    @property
    def has_file(self) -> bool:
        self.writing.flush()
        entry = self.workspace.input
        is_own = entry.origin is Origin.LECTURER and bool(entry.typed.options.get("source"))
        return bool(entry.file) or is_own

    @property
    def edited_file(self) -> str:
        entry = self.files.unsaved()
        return entry.file.name if entry and entry.file else ""

    def save_file(self) -> None:
        self.workspace.in_turn(lambda: self.files.save(self.workspace.input))

    def save_file_as(self) -> None:
        self.workspace.in_turn(lambda: self.files.save(self.workspace.input, ask=True))

    def save_edited_file(self, then: Callable[[], object]) -> None:
        self.files.save(self.files.unsaved() or self.workspace.input, then=then)

    def may_close(self, again: Callable[[], object]) -> bool:
        if busy := self.files.saves.busy:
            self.files.saves.when_settled(again)
        return not busy


def _only_defines(demo: ProgramDemo) -> bool:
    trace = demo.trace
    is_idle = trace.ending is Ending.RESULT and not (demo.call or trace.call_first)
    return is_idle and bool(trace.outline.definitions)
