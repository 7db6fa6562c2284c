"""The Mergesort tab's controls."""

from functools import partial
from pathlib import Path
from typing import Any

from recursion_core.items.files import file_note
from recursion_core.items.reading import MAX_ITEMS
from recursion_core.items.splitting import joined_items
from recursion_core.sorting.demo import MergesortDemo, SortOptions
from recursion_core.sorting.presets import Preset, generate
from recursion_core.text_files import Decoded
from recursion_core.tracing import Scene
from recursion_core.words import counted, shortened
from recursion_core.workbooks import open_file
from recursion_desktop.tabs.tab import DemoTab, FileKind
from recursion_desktop.widgets.controls import Button, Menu, Picker
from recursion_desktop.widgets.field import Field
from recursion_desktop.workspace.inputs import Origin

_CITIES = """City,Country,Altitude
Cusco,Peru,3400
Kyoto,Japan,50
Lima,Peru,150
Milan,Italy,120
Osaka,Japan,20
Rome,Italy,20
"""
_SIZES = (8, 16, 32, 100, 1000, MAX_ITEMS)
_LONGEST_IN_FIELD = 2000  # Characters.


def _scene(**options: Any) -> Scene:
    return MergesortDemo.scene(SortOptions()).but(**options)


class MergesortTab(DemoTab):
    name = "mergesort"
    opens = (FileKind.TEXT,)

    def __init__(self) -> None:
        super().__init__()
        self.items = Field("Items to sort", self._type)
        self.column = Picker("By {}", {"": ""}, lambda column: self.workspace.change(column=column))
        self.column.hide()
        self.shuffle = Button("Shuffle", self._shuffle, tip="Put the items in a new random order")
        self.set_controls(self.items, self.column, self.shuffle)
        self.workspace.shown.connect(self._follow)
        self.workspace.failed.connect(self._show_columns)
        self.workspace.cancelled.connect(self._show_columns)

    def examples(self) -> dict[str, Scene]:
        return {
            "Eight numbers, two of them equal": _scene(),
            "Seven numbers: uneven halves": _scene(items="38 27 43 3 9 82 10"),
            "Words": _scene(items="pear fig plum kiwi date lime"),
            "Cities by country: a stable sort": _scene(items=_CITIES, column="Country"),
        }

    def list_examples(self, menu: Menu) -> None:
        super().list_examples(menu)
        menu.addSeparator()
        for preset in Preset:
            sizes = menu.submenu(preset.capitalize())
            for size in _SIZES:
                sizes.add(
                    counted(size, "item"),
                    partial(self.open_example, _scene(preset=preset, size=size)),
                )

    def show_options(self, scene: Scene) -> None:
        options, items = MergesortDemo.options_of(scene), self._demo.input
        text = options.items
        if scene not in self.workspace.scenes:  # It was refused, and is there to be mended.
            self.items.show_text(text)
            return
        if options.preset or options.seed:  # The order on screen is not one that was typed.
            text = joined_items(items.labels[:_LONGEST_IN_FIELD])
        fits = len(text) <= _LONGEST_IN_FIELD and "\n" not in text and not items.records
        self.items.show_text(text if fits else "")
        what = counted(len(items.keys), "record" if items.records else "item")
        self.items.setPlaceholderText("Items to sort" if fits else f"{what}; type to replace")

    def open_file(self, path: Path, sheet: str | None = None) -> None:
        def show(decoded: Decoded) -> None:
            self.sheet.offer(path, decoded, self.open_file)
            say = partial(self.notice.put_first, file_note(path, decoded))
            self.workspace.load(
                _scene(items=decoded.text), stage="", origin=Origin.LECTURER, file=path, then=say
            )

        self.workspace.read(partial(open_file, path, sheet), show)

    @property
    def _demo(self) -> MergesortDemo:
        assert self.workspace.recording
        demo: MergesortDemo = self.workspace.recording.demo
        return demo

    def _type(self, text: str) -> None:
        self.items.setPlaceholderText("Items to sort")
        self.workspace.type_in(items=text, preset=None, column=None, seed=0)

    def _shuffle(self) -> None:
        if self.workspace.wanted:
            options = MergesortDemo.options_of(self.workspace.wanted[0])
            if options.preset is Preset.FEW_DISTINCT:  # Another seed would give other items.
                items = " ".join(map(str, generate(options.preset, options.size, options.seed)))
                self.workspace.change(preset=None, items=items, seed=options.seed + 1)
            else:
                self.workspace.change(
                    preset=options.preset and Preset.RANDOM, seed=options.seed + 1
                )

    def _follow(self) -> None:
        if self._demo.options.seed:
            self.show_options(self.workspace.scenes[0])
        self._show_columns()

    def _show_columns(self) -> None:
        if self.workspace.recording is None:
            return
        items = self._demo.input
        self.column.choices = {column: shortened(column, 16) for column in items.columns}
        self.column.set_value(items.column or "")
        self.column.setVisible(len(items.columns) > 1)
