"""Predict's questions, made from the trace: each is asked one step before its answer shows."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from recursion_core.programs.captions import Narrator
from recursion_core.programs.phrases import brief, said, signature
from recursion_core.programs.repeats import Repeats
from recursion_core.programs.trace import Moment, ProgramTrace
from recursion_core.programs.values import Thing, Value
from recursion_core.tracing import Call, Choice, Event, Question
from recursion_core.tracing.questions import multiple_choice
from recursion_core.words import one_line, shortened

_LAST_STEP = 3_000  # No class predicts its way further.
_OPENING_CALLS = 3  # After these, going one deeper is no longer a surprise.
_WIDTH = 30
_NO_CALL = "None: it returns"


class Examiner:
    def __init__(self, trace: ProgramTrace, repeats: Repeats, narrator: Narrator) -> None:
        self._trace, self._repeats, self._narrator = trace, repeats, narrator
        self._printing: dict[int, str] = {}  # What each step prints.
        for piece in takewhile(lambda each: each.step <= _LAST_STEP, trace.output):
            if piece.stream == "out":
                self._printing[piece.step] = self._printing.get(piece.step, "") + piece.text
        self._printing_steps = list(self._printing)
        self._lines = [shortened(one_line(text), _WIDTH) for text in self._printing.values()]

    def steps(self) -> Iterator[int]:
        trace = self._trace
        for step in range(2, min(len(trace) - 1, _LAST_STEP)):
            if step in self._printing or trace.kind_at(step) in ("call", "return"):
                yield step - 1

    def question(self, step: int) -> Question | None:
        answer = self._trace[step + 1]
        if answer.index in self._printing:
            return self._printed(answer)
        if not answer.has_call or answer.call.function not in self._repeats.recursive:
            return None
        if answer.kind == "call":
            return self._next_call(answer)
        if answer.kind != "return" or self._trace.was_resumed(answer.call):
            return None
        return self._returned(answer) or self._no_next_call(answer)

    def _ask(self, prompt: str, right: str, wrong: list[str], answer: Moment) -> Question | None:
        why = self._narrator.caption(answer).text
        return multiple_choice(prompt, Choice(right), map(Choice, wrong), why, answer.index)

    def _returned(self, answer: Moment) -> Question | None:
        call, result = answer.call, answer.value
        if self._repeats.repeat_of(call):
            return None
        handed = [each.result for each in call.children if not self._trace.has_failed(each)]
        right = brief(result, _WIDTH)
        if "…" in right or (result is None and not any(each is not None for each in handed)):
            return None
        wrong = [brief(each, _WIDTH) for each in _mistaken_results(call, result, handed)]
        wrong = [text for text in wrong if "…" not in text]
        return self._ask(f"What does {signature(call)} return?", right, wrong, answer)

    def _next_call(self, answer: Moment) -> Question | None:
        trace, call, caller = self._trace, answer.call, answer.call.parent
        if caller is None or self._repeats.repeat_of(caller):
            return None
        if trace.call_child[caller.index] == call.index and call.index > _OPENING_CALLS:
            return None
        # The wrong order, going level by level, skipping one, or standing still.
        others = [trace.call_next[call.index], trace.call_next[caller.index]]
        others += [trace.call_child[call.index], caller.index]
        wrong = [signature(Call(trace, other)) for other in others if other >= 0]
        wrong.insert(2, _NO_CALL)
        right = signature(call)
        if right == signature(caller):  # Its arguments cannot be told apart in so few words.
            return None
        return self._ask(f"Which call does {signature(caller)} make next?", right, wrong, answer)

    def _no_next_call(self, answer: Moment) -> Question | None:
        """So that "none" is sometimes right."""
        trace, call = self._trace, answer.call
        if answer.value is not None:
            return None
        later = call.index + call.calls_inside() + 1  # Which some other call makes.
        others = [Call(trace, later)] if later < len(trace.call_first) else []
        wrong = [signature(other) for other in (*others, *call.children[-1:], call)]
        return self._ask(f"Which call does {signature(call)} make next?", _NO_CALL, wrong, answer)

    def _printed(self, answer: Moment) -> Question | None:
        if answer.event is Event.CALL:
            return None
        lines, place = self._lines, bisect_left(self._printing_steps, answer.index)
        if not lines[place] or lines[place].endswith("…"):
            return None
        # The line after, the order reversed, the line before again, and the last of all.
        wrong = [*lines[place + 1 : place + 2], lines[-1 - place], lines[place - 1], lines[-1]]
        who = signature(answer.call) if answer.has_call else "The program"
        why = f"{who} prints {said(self._printing[answer.index])}."
        choices = map(Choice, filter(None, wrong))
        prompt = "What is printed next?"
        return multiple_choice(prompt, Choice(lines[place]), choices, why, answer.index)


def _mistaken_results(call: Call, result: Value, handed: list[Value]) -> Iterator[Value]:
    """What students answer, the likeliest first."""
    if isinstance(result, bool):
        yield from (not result, None)
        return
    yield from handed[:-3:-1]  # An inner call's result, handed on as it is.
    parent = call.parent
    if parent and parent.function == call.function and parent.returned_by(len(call.trace)):
        yield parent.result  # The outer call's answer, as if a return ended them all.
    arguments = [each for each in call.arguments.values() if _is_like(each, result)]
    if type(result) is int:
        numbers = [each for each in handed if type(each) is int]
        if numbers and arguments and isinstance(arguments[0], int):
            yield arguments[0] + sum(numbers)  # Its own argument, added in.
    yield from arguments[:1]
    if type(result) is int:
        yield from (result + 1, result - 1) if handed or result > 1 else (1 - result, None)
    elif isinstance(result, str):
        yield result[::-1]  # The parts joined in the other order.
    yield None


def _is_like(one: Value, other: Value) -> bool:
    if isinstance(one, Thing) and isinstance(other, Thing):
        return one.type_name == other.type_name
    return type(one) is type(other)
