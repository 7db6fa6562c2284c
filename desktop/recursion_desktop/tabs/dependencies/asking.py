"""The Ask menu, and the field for the nodes that a question is about."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict
from PySide6.QtCore import QObject

from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo
from recursion_core.graphs.model.graph import Graph
from recursion_core.tracing import Scene
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.field import Field

if TYPE_CHECKING:
    from recursion_desktop.tabs.dependencies.tab import DependenciesTab

# Each question, under the option that holds its nodes or else the name of its overview.
_QUESTIONS = {
    "cycles": "In what order can everything be built?",
    "changed": "What must be rebuilt if this changes?",
    "only": "In what order do I load just these?",
    "proposal": "Is this order right?",
    "parallel": "What can be built in parallel?",
    "cut": "Which edges would break every cycle?",
}
_FIELD_NAMES = {"changed": "Changed nodes", "only": "Nodes to load", "proposal": "Your order"}
_BUTTON_NAMES = {
    "changed": "rebuild",
    "only": "load",
    "proposal": "check",
    "parallel": "parallel",
    "cut": "cut",
}
_NAME = re.compile(r'"((?:[^"]|"")*)"|([^\s,]+)')


def split_names(text: str, graph: Graph) -> list[str]:
    """Spaces or commas separate names, and double quotes protect one."""
    parts = [part.strip() for part in text.split(",")]
    labels = set(graph.labels.values())
    if all(part in graph.needs or part in labels for part in parts) and text:
        return parts
    return [bare or inside.replace('""', '"') for inside, bare in _NAME.findall(text)]


def join_names(names: Sequence[str]) -> str:
    return " ".join(
        n if re.fullmatch(r'[^\s,"]+', n) else '"' + n.replace('"', '""') + '"' for n in names
    )


def question_of(demo: GraphDemo[Any]) -> str:
    if isinstance(demo, RebuildDemo):
        return "changed"
    return (
        "only" if demo.options.only and demo.options.overview == "cycles" else demo.options.overview
    )


def after_edit(demo: GraphDemo[Any], scene: Scene, document: GraphOptions, graph: Graph) -> Scene:
    """The same question about an edited graph, less the nodes that have gone."""
    options = asdict(demo.options)
    changes = {name: getattr(document, name) for name in ("text", "file_name", "columns", "pins")}
    known = graph.needs.keys() | set(graph.labels.values())
    for name in options.keys() & {"near", *_FIELD_NAMES}:
        changes[name] = [node for node in options[name] if node in known]
    if options.get("overview") in ("group", "cut"):
        changes["overview"] = "cycles"
    if changes.get("changed") == []:
        return Scene(OrderDemo.name).but(**asdict(document))
    return scene.but(**changes)


class Asking(QObject):
    def __init__(self, tab: "DependenciesTab") -> None:
        super().__init__(tab)
        self._tab = tab
        self.question = "cycles"
        self._names: list[str] = []
        self.button = MenuButton("Ask", self._list_questions)
        self.field = Field("Nodes", self._type, characters=10)
        self.field.hide()
        tab.shown.connect(self._follow)

    @property
    def takes_clicks(self) -> bool:
        return self.question in _FIELD_NAMES

    def ask(self, question: str, names: Sequence[str] | None = None, **more: Any) -> None:
        tab, demo = self._tab, self._tab.demo
        if tab.must_wait(partial(self.ask, question, names, **more)) or demo is None:
            return
        if names is None:
            names = self._suggestion(question, demo)
        options = {name: getattr(demo.options, name) for name in GraphOptions.__struct_fields__}
        options |= more | ({question: names} if question in _FIELD_NAMES else {})
        if question != self.question and not demo.is_whole and "near" not in more:
            options["near"] = ()  # The question chooses the part to draw.
        if question == "changed":
            scene = Scene(RebuildDemo.name).but(**options)
        else:
            overview = "cycles" if question == "only" else question
            scene = Scene(OrderDemo.name).but(overview=overview, names=tab.state_names, **options)
        stays = question == self.question
        tab.load(scene.broken(tab.scenes[0].mistake if stays else None), edited=True)

    def pick(self, node: str, adding: bool) -> None:
        """A click on a node, which some questions take as their subject."""
        if self.question == "proposal":
            names = self._names
            self.ask("proposal", names[: names.index(node)] if node in names else [*names, node])
        elif self.takes_clicks:
            others = [name for name in self._names if name != node] if adding else []
            self.ask(self.question, others if others and node in self._names else [*others, node])

    def _suggestion(self, question: str, demo: GraphDemo[Any]) -> list[str]:
        """The chosen node, or else one that makes the question interesting."""
        if question not in ("changed", "only") or not demo.shown.needs:
            return []
        if (node := self._tab.editing.chosen_node) is not None:
            return [node]
        order = [
            node for group in demo.analysis.order for node in group if node in demo.shown.needs
        ]
        return [order[0] if question == "changed" else order[len(order) // 2]]

    def _list_questions(self, menu: Menu) -> None:
        for question, text in _QUESTIONS.items():
            menu.add(text, partial(self.ask, question), checked=question == self.question)

    def _type(self, text: str) -> None:
        if self._tab.demo and self.takes_clicks:
            names = split_names(text, self._tab.demo.unfolded)
            if names or self.question == "proposal":
                self.ask(self.question, names)

    def _follow(self) -> None:
        demo = self._tab.demo
        assert demo
        self.question = question = question_of(demo)
        self.button.setText(
            f"Ask: {_BUTTON_NAMES[question]}" if question in _BUTTON_NAMES else "Ask"
        )
        self.field.setVisible(question in _FIELD_NAMES)
        if question in _FIELD_NAMES:
            self._names = list(getattr(demo.options, question))
            self.field.setAccessibleName(_FIELD_NAMES[question])
            self.field.setPlaceholderText(_FIELD_NAMES[question])
            self.field.setToolTip("Type names, or click nodes. Shift and a click adds one.")
            if not self.field.hasFocus():
                self.field.show_text(join_names(self._names))
