"""Whether the three-state search got its answer right."""

from typing import TYPE_CHECKING, Any

from recursion_core.graphs.demos.picture import cycle_in_words
from recursion_core.graphs.demos.search_history import SearchHistory
from recursion_core.graphs.model.queries import check_order
from recursion_core.progress import Progress, paced
from recursion_core.tracing.demo import Caption, Tone
from recursion_core.words import counted

if TYPE_CHECKING:
    from recursion_core.graphs.demos.order_demo import OrderDemo


def judge(
    demo: "OrderDemo", result: Any, history: SearchHistory | None, progress: Progress
) -> Caption:
    """Judged without the search: by the strong groups, and by checking each edge.

    A run that was not recorded has no `history`.
    """
    order, alarms = result
    truth = demo.truth.cycles
    if truth and not alarms:
        ring = cycle_in_words(demo.graph, truth[0].path)
        return Caption(f"Wrong: no cycle was reported, but {ring} is one.", Tone.CONFLICT)
    if alarms and not truth:
        name = demo.called(alarms[0])
        text = f"Wrong: a cycle was reported, but there is none: {name} is only reached twice."
        return Caption(text, Tone.CONFLICT)
    if truth:
        return Caption(_about_cycles(demo, history, progress), Tone.CONFLICT)
    checked = check_order(demo.searched, order, progress)
    if not checked.correct:
        return Caption(f"Wrong: {checked.sentence}", Tone.CONFLICT)
    if demo.mistake:
        return Caption(
            "The order is right, but only because this graph hides the mistake.", Tone.DONE
        )
    if demo.only:
        return Caption(f"Load {demo.all_called(order, 8)}, in that order.", Tone.DONE)
    nodes = counted(len(order), "node")
    text = f"No cycle: the order holds {nodes}, each after all that it needs."
    return Caption(text, Tone.DONE)


def _about_cycles(demo: "OrderDemo", history: SearchHistory | None, progress: Progress) -> str:
    on_cycles = demo.truth.cycle_of
    if demo.mistake and history:
        false = sum(not demo.truth.on_cycle(edge) for edge in paced(history.alarms, progress))
        if false:
            return f"Wrong: beside the real cycles, it raised {counted(false, 'false alarm')}."
        return "The cycles reported are real, but only because this graph hides the mistake."
    members = demo.all_called(list(on_cycles), 6)
    if len(demo.truth.cycles) > 1:
        text = f"No order can work, because {members} are on cycles"
    else:
        verb = "needs itself" if len(on_cycles) == 1 else "need each other"
        text = f"No order can work, because {members} {verb}"
    marked = history.marked_nodes if history else on_cycles
    if unseen := [node for node in paced(on_cycles, progress) if node not in marked]:
        return f"{text}; the stack alone did not show {demo.all_called(unseen, 3)}."
    return text + "."
