"""The Ask menu, and the field for the nodes that a question is about."""

import re
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from recursion_core.graphs.demos.graph_demo import GraphDemo, GraphOptions
from recursion_core.graphs.demos.order_demo import OrderDemo
from recursion_core.graphs.demos.rebuild_demo import RebuildDemo
from recursion_core.graphs.model.graph import Graph
from recursion_core.tracing import Scene
from recursion_desktop.tabs.dependencies.graph_input import GraphInput
from recursion_desktop.widgets.controls import Menu, MenuButton
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.stage_view import StageView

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


def node_of(key: Hashable, kind: str = "node") -> str | None:
    """The node that a spot stands for."""
    return str(key[1]) if isinstance(key, tuple) and key[0] == kind else None


class Asking(QObject):
    def __init__(self, graph: GraphInput, view: StageView) -> None:
        super().__init__(graph)
        self._graph, self._view = graph, view
        self.question = "cycles"
        self._names: list[str] = []
        self.button = MenuButton("Ask", self._list_questions)
        self.field = Field("Nodes", self._type, characters=10)
        self.field.hide()
        graph.workspace.shown.connect(self._follow)

    @property
    def takes_clicks(self) -> bool:
        return self.question in _FIELD_NAMES

    @property
    def chosen_node(self) -> str | None:
        node, demo = node_of(self._view.chosen), self._graph.demo
        return node if demo and node in demo.graph.needs else None

    def ask(self, question: str, names: Sequence[str] | None = None, **more: Any) -> None:
        self._graph.workspace.when_ready(partial(self._ask, question, names, **more))

    def _ask(self, question: str, names: Sequence[str] | None, **more: Any) -> None:
        graph, demo = self._graph, self._graph.demo
        if demo is None:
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
            scene = Scene(OrderDemo.name).but(overview=overview, names=graph.state_names, **options)
        stays = question == self.question
        graph.workspace.revise(
            lambda scenes: (scene.broken(scenes[0].mistake if stays else None),), keep_draft=True
        )

    def pick(self, node: str, adding: bool) -> None:
        """A click on a node, which some questions take as their subject."""
        self._graph.workspace.when_ready(partial(self._pick, node, adding))

    def _pick(self, node: str, adding: bool) -> None:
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
        if (node := self.chosen_node) is not None:
            return [node]
        order = [
            node for group in demo.analysis.order for node in group if node in demo.shown.needs
        ]
        return [order[0] if question == "changed" else order[len(order) // 2]]

    def _list_questions(self, menu: Menu) -> None:
        for question, text in _QUESTIONS.items():
            menu.add(text, partial(self.ask, question), checked=question == self.question)

    def _type(self, text: str) -> None:
        if self._graph.demo and self.takes_clicks:
            names = split_names(text, self._graph.demo.unfolded)
            if names or self.question == "proposal":
                self.ask(self.question, names)

    def _follow(self) -> None:
        demo = self._graph.demo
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
