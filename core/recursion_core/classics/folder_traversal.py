"""Printing a folder, in words."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, ClassVar

from recursion_core.classics.algorithms.outline import outline
from recursion_core.classics.classic import Classic
from recursion_core.classics.folders import Entry, build_folder
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Mistake,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted, quoted, shortened

_SAMPLE = (
    *("art/icon.svg", "art/logo.png", "build/", "src/app.py"),
    *("src/games/go.py", "src/games/nim.py", "src/util.py", "todo.txt"),
)


class FolderOptions(Options, frozen=True):
    folder: str = "lab"  # Its name only: the scene never goes back to the disk.
    paths: tuple[str, ...] = _SAMPLE  # A folder's ends in a slash.
    links: tuple[str, ...] = ()  # Those of the paths that are links.
    left_out: str = ""  # What the listing lacks.


class FolderTraversalDemo(Classic[FolderOptions]):
    name = "folder-traversal"
    asks_about_input = True
    options_type = FolderOptions
    topic = "Folder"
    title = "Folder traversal"
    algorithm = Algorithm((outline,), shared=("out",))
    milestone_kinds = ("print",)
    examples: ClassVar = {
        "A small project": {},
        "A link, which is not followed": {
            "folder": "home",
            "paths": ("music/jazz.ogg", "music/rock.ogg", "work/cv.pdf", "work/home", "work/tax/"),
            "links": ("work/home",),
        },
    }
    mistakes = (
        Mistake("flat", "The depth never grows", "depth + 1", "depth"),
        Mistake("same-entry", "entry instead of child", "outline(child,", "outline(entry,"),
    )

    def prepare(self, progress: Progress) -> None:
        options = self.options
        self.entries = build_folder(options.folder, options.paths, options.links, progress)
        self.root, self.note = self.entries[0], options.left_out
        self.levels = 1 + max(entry.depth for entry in self.entries)

    def run(self, traced: Traced) -> list[str]:
        out: list[str] = []
        traced(outline)(self.root, 0, out)
        return out

    def study(self, trace: Trace, progress: Progress) -> None:
        super().study(trace, progress)
        self.printed: list[tuple[Entry, str]] = []
        for step in trace.steps("print"):
            progress.check()
            self.printed.append((trace[step]["entry"], trace[step]["line"]))

    def introduction(self) -> str:
        return f"To print {shortened(self.root.name)}: print its name, then all it holds, indented."

    def caption(self, now: Snapshot) -> Caption:
        entry, parent = now["entry"], now.call.parent
        name = shortened(entry.name)
        if now.kind == "call":
            inside = f"{self.call_label(parent)} passes" if parent else "Start with"
            return Caption(f"{inside} {name}{' down' if parent else ''}, at depth {now['depth']}.")
        if now.kind == "print":
            before = ", before anything inside it" if entry.children else ""
            indents = counted(now["depth"], "indent")
            return Caption(f"Print {name} with {indents}{before}.", Tone.LOOKING)
        if entry.children:
            return Caption(f"All that {name} holds is printed, so its call returns.", Tone.DONE)
        if entry.is_link:
            return Caption(f"Base case: {name} is a link, and links are not followed.", Tone.DONE)
        what = "has nothing listed in it" if entry.is_folder else "is a file"
        return Caption(f"Base case: {name} {what}, so the loop makes no call.", Tone.DONE)

    def verdict(self, result: list[str]) -> Caption:
        waiting = [self.root]
        for line in result:
            entry = waiting.pop()
            waiting += reversed(entry.children)
            if line != "  " * entry.depth + entry.name:
                text = f"Wrong: {quoted(entry.name)} is at depth {entry.depth}, but has no indent."
                return Caption(text, Tone.CONFLICT)
        lines = counted(len(result), "line")
        return self.passed(f"Printed in pre-order: {lines}, each folder above all it holds.")

    def overflow_cause(self, now: Snapshot) -> str:
        return f"because each passes on {shortened(now['entry'].name)} itself and not a child"

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("print"), "line"), *super().counters(counts)]

    def show(self, name: str, value: Any) -> str | None:
        if isinstance(value, Entry):
            return shortened(value.name, 20)
        return None if name == "line" else super().show(name, value)

    def call_label(self, call: Call) -> str:
        return shortened(call.arguments["entry"].name, 20)

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps("print")[:-1]

    def question(self, now: Snapshot) -> Question | None:
        done = now.count("print")
        entry, printed = self.printed[done][0], {entry for entry, _ in self.printed[:done]}
        # What each waiting call has still to pass down, the innermost first.
        folders = (frame.call.arguments["entry"] for frame in now.frames())
        waiting = [left for f in folders if (left := [e for e in f.children if e not in printed])]
        if not waiting or entry != waiting[0][0]:
            return None
        # In a larger folder the candidates may be out of sight, so they become buttons.
        drawn = sum(not e.children for e in self.entries) <= 9 and self.levels <= 4

        def choice(entry: Entry) -> Choice:
            return Choice(shortened(entry.name, 20), spot=entry if drawn else None)

        # Finishing an outer level first, and printing a folder's contents before its name.
        slips = chain((left[0] for left in waiting), entry.children[:1], *waiting)
        answer, step = choice(entry), now.trace.steps("print")[done]
        why = f"{answer.label} is next: the deepest folder that is not finished goes on."
        return multiple_choice("What is printed next?", answer, map(choice, slips), why, step)
