"""Find the bug: one of a demo's classic mistakes, on an input where it shows."""

from difflib import SequenceMatcher
from typing import Any

from recursion_core.tasks.task import Blank, Code, Task
from recursion_core.tracing import Recording, Tone


def find_the_bug(broken: Recording[Any], correct: Recording[Any], task: Task) -> Task | None:
    """`task` is the one that the correct run sets, and describes the input."""
    happens, expected = (each.caption(each.trace[-1]) for each in (broken, correct))
    if not task.goal or happens.tone is not Tone.CONFLICT or happens == expected:
        return None
    # The listing says in a comment what has been taken out.
    lines = tuple(
        line
        for place, line in enumerate(broken.listing.lines)
        if not (place in broken.listing.changed and line.lstrip().startswith("#"))
    )
    matcher = SequenceMatcher(None, lines, correct.listing.lines, autojunk=False)
    operation, place, _, start, stop = next(op for op in matcher.get_opcodes() if op[0] != "equal")
    right = " ".join(line.strip() for line in correct.listing.lines[start:stop])
    repair = f"Line {place + 1} should be: {right}"
    if operation == "insert":
        repair, place = f"After line {place}, add: {right}", place - 1
    names = [function.__name__ for function in broken.demo.algorithm.functions]
    return Task(
        title=f"Find the bug in {' or '.join(names)}",
        statement=f"One line of this code is wrong or missing. It should {task.goal}.",
        figures=(Code(lines, frozenset({place}), numbered=True), *task.input),
        blanks=(
            Blank("What goes wrong on this input?", happens.text, 2),
            Blank("The line, and its repair:", repair, 2),
        ),
        effort=task.effort,
        form=broken.trace.ending,
    )
