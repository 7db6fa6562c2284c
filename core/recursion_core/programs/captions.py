"""A sentence for each step of a program that nobody has written captions for."""

import ast
import re
from bisect import bisect_left
from operator import attrgetter

from recursion_core.programs.outline import Part, end_of, heading
from recursion_core.programs.phrases import brief, full_stop, said, signature
from recursion_core.programs.repeats import Repeats
from recursion_core.programs.source import called_name
from recursion_core.programs.trace import Moment, ProgramFrame, ProgramTrace
from recursion_core.programs.values import Thing, Value, text_of
from recursion_core.programs.waiting import filled_in, working
from recursion_core.tracing import Caption, Event, Tone
from recursion_core.words import counted, listed, one_line, shortened

_ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_LONGEST_PAIR = 64  # Of calls in one sentence, in characters.
_ARITHMETIC = ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp | ast.List | ast.Tuple


class Narrator:
    def __init__(self, trace: ProgramTrace, repeats: Repeats, hides_code: bool = False) -> None:
        self._hides_code = hides_code
        self._trace, self._outline, self._repeats = trace, trace.outline, repeats

    def caption(self, now: Moment) -> Caption:
        who = signature(now.call) if now.has_call else "The program"
        value = brief(now.value, 40)
        match now.kind:
            case "call" | "recall":
                return Caption(self._called(now, who))
            case "resume":
                return Caption(f"{who} carries on from where it paused.")
            case "recalled":
                return Caption(f"{who} is remembered: the cache gives {value} at once.", Tone.DONE)
            case "return":
                return Caption(self._returned(now, who), Tone.DONE)
            case "yield":
                return Caption(f"{who} yields {value}, and pauses.", Tone.DONE)
            case "raise" | "receive" | "unwind":
                return self._failed(now, who)
        if self._hides_code:
            printed = "".join(piece.text for piece in now.printed)
            return Caption(f"{who} prints {said(printed)}." if printed else f"{who} is at work.")
        place = self._trace.place_at(now.index)
        part = self._outline.part_at(place.line)
        if now.kind in ("true", "false") and part:
            return Caption(self._tested(now, part), Tone.LOOKING)
        return Caption(self._ran(now, who, part) or f"{who} runs line {place.line}.")

    def _called(self, now: Moment, who: str) -> str:
        parent = now.call.parent
        if parent is None:
            return f"The program calls {who}."
        caller = signature(parent)
        is_plain = not any(isinstance(each, Thing) for each in now.call.arguments.values())
        if caller == who and is_plain and now.call.arguments and "…" not in who:
            return f"{caller} calls {who} again, with the very same arguments."
        if len(caller + who) > _LONGEST_PAIR:
            return f"{parent.function} calls {who}, and waits for it."
        return f"{caller} calls {who}, and waits for it."

    def _returned(self, now: Moment, who: str) -> str:
        call, repeats, frame = now.call, self._repeats, next(now.frames())
        place = self._trace.place_at(now.index)
        part = self._outline.part_at(place.line, place.column)
        value = brief(now.value, 40)
        if repeats.is_looked_up(call):
            return f"{who} was worked out before, so it looks up {value} and returns it."
        is_bare = now.value is None and not (isinstance(part, ast.Return) and part.value)
        outcome = "returns" if is_bare else f"returns {value}"
        if (sums := self._sum(frame)) and not is_bare and sums != value:
            outcome = f"returns {sums} = {value}"
        if text := "".join(piece.text for piece in now.printed):
            outcome = f"prints {said(text)} and {outcome}"
        if 1 < (times := repeats.times(call)) < len(_ORDINALS) + 2:
            outcome += f", for the {_ORDINALS[times - 2]} time"
        elif times > 1:
            outcome += f", as it has {times - 1:,} times before"
        if self._trace.was_resumed(call):
            return f"{who} has nothing more to yield, and {outcome}."
        if repeats.is_base_case(call):
            return f"{who} is a base case: it {outcome}."
        if is_bare and (lost := self._lost_result(now)):
            return f"{who} ends with no return, so {lost} is lost and it gives None."
        return f"{who} has finished, and {outcome}." if is_bare else f"{who} {outcome}."

    def _lost_result(self, now: Moment) -> str:
        """What the function's last statement worked out from a recursive call, and dropped."""
        before = self._trace[now.index - 1]
        part = self._outline.part_at((before.site.line or 0) + 1)
        if before.event is not Event.STEP or not isinstance(part, ast.Expr):
            return ""
        frame = next(before.frames())
        worked = working(frame)
        if not worked or worked.slots[-1].result is None:
            return ""
        if isinstance(part.value, ast.Call) and called_name(part.value) == now.call.function:
            return f"the result {brief(worked.slots[-1].result, 30)}"
        return self._sum(frame)

    def _sum(self, frame: ProgramFrame) -> str:
        """`3 * 2`, for `n * factorial(n - 1)`."""
        worked = None if self._hides_code else working(frame)
        if not worked or not worked.slots:
            return ""
        whole, last = worked.node, worked.slots[-1]
        while isinstance(whole, ast.IfExp):  # The branch that was taken.
            is_first = (last.end_line + 1, last.end_column) <= self._end(whole.body)
            whole = whole.body if is_first else whole.orelse
        if not isinstance(whole, _ARITHMETIC | ast.Call):
            return ""
        results = {(s.end_line + 1, s.end_column): s.result for s in worked.slots}
        if isinstance(whole, ast.Call) and called_name(whole) not in ("min", "max"):
            return ""
        text = self._with_values(whole, frame.variables, results)
        return text if len(text) <= 50 else ""

    def _end(self, node: ast.expr) -> tuple[int, int]:
        return end_of(node)[0], self._outline.column(end_of(node))

    def _with_values(
        self, whole: ast.expr, variables: dict[str, Value], results: dict[tuple[int, int], Value]
    ) -> str:
        texts, nodes = {}, [whole]
        for node in nodes:
            end = self._end(node)
            if isinstance(node, ast.Call) and end in results:
                value = results[end]
            elif isinstance(node, ast.Name) and not isinstance(variables.get(node.id, ...), Thing):
                if node.id not in variables:
                    continue
                value = variables[node.id]
            else:
                if isinstance(node, _ARITHMETIC | ast.Call):
                    nodes += [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
                continue
            text = text_of(value, 24)
            texts[node] = f"({text})" if text[0] == "-" and isinstance(whole, ast.BinOp) else text
        return filled_in(self._outline, whole, texts)

    def _failed(self, now: Moment, who: str) -> Caption:
        error = shortened(one_line(text_of(now.value, 200)), 90)
        name = error.partition(":")[0]
        if name == "GeneratorExit":
            return Caption(f"{who} is closed, since no more is wanted from it.", Tone.FINISHED)
        if now.kind == "unwind":
            text = f"{who} does not handle the {name}, so it ends and passes it on."
        elif now.kind == "receive":
            text = f"{who} gets no result from its call, but {name}."
        else:
            text = full_stop(f"{who} raises {error}")
        return Caption(text, Tone.CONFLICT)

    def _tested(self, now: Moment, part: Part) -> str:
        holds, text = now.kind == "true", self._outline.text
        if isinstance(part, ast.match_case):
            return f"The case {text(part.pattern)} {'matches' if holds else 'does not match'}."
        if isinstance(part, ast.For | ast.AsyncFor):
            if not holds:
                return f"The loop over {shortened(text(part.iter), 40)} has no items left."
            bound = listed(self._bound(now, part.target))
            return f"The loop goes on with {bound or 'its next item'}."
        if not isinstance(part, ast.If | ast.While):
            return f"The test is {now.kind}."
        names = [n.id for n in ast.walk(part.test) if isinstance(n, ast.Name)]
        known = now.globals | now.variables
        plain = [n for n in dict.fromkeys(names) if n in known and not isinstance(known[n], Thing)]
        given = listed([f"{name} = {text_of(known[name], 16)}" for name in plain[:3]])
        test = shortened(text(part.test), 60)
        is_formula = isinstance(part.test, ast.Compare | ast.BoolOp | ast.Call)
        test = test if is_formula and " is " not in test else f"“{test}”"
        test += f" is {now.kind}"
        if isinstance(part, ast.While):
            test += ", so the loop " + ("goes on" if holds else "ends")
        return f"With {given}, {test}." if given else f"The test {test}."

    def _bound(self, now: Moment, target: ast.AST) -> list[str]:
        known = now.globals | now.variables
        stored = (n for n in ast.walk(target) if isinstance(n, ast.Name))
        names = dict.fromkeys(n.id for n in stored if isinstance(n.ctx, ast.Store))
        return [f"{name} = {brief(known[name], 40)}" for name in names if name in known]

    def _ran(self, now: Moment, who: str, part: Part | None) -> str:
        if part is None:
            return ""
        shown = "".join(piece.text for piece in now.printed if piece.stream != "typed")
        if shown and not any(piece.stream == "typed" for piece in now.printed):
            return f"{who} prints {said(shown)}."
        if drawing := self._drawn(now):
            return drawing
        if isinstance(part, ast.ExceptHandler):
            return f"{who} comes to the handler “{self._line(part.lineno)}”."
        if isinstance(part, ast.Break | ast.Continue):
            return f"{who} {'leaves the loop' if isinstance(part, ast.Break) else 'skips ahead'}."
        if changes := self._changes(now, part):
            return f"Now {listed(changes, 3)}."
        before = self._trace[now.index - 1]
        if isinstance(part, ast.Expr) and before.event is Event.RETURN:
            done = signature(before.call)
            done = "its call" if len(who + done) > _LONGEST_PAIR else done
            return f"{who} carries on, now that {done} is done."
        return full_stop(f"{who} runs {self._line(self._trace.place_at(now.index).line)}")

    def _line(self, number: int) -> str:
        line = re.sub(r"\s+#[^'\"]*$", "", self._outline.lines[number - 1])
        return shortened(line.strip().removesuffix(":"), 60)

    def _changes(self, now: Moment, part: Part) -> list[str]:
        """What it assigned to, or else the objects that it names and has changed."""
        known, found = now.globals | now.variables, []
        nodes = list(heading(part))
        if isinstance(part, ast.Assign | ast.AugAssign | ast.AnnAssign):
            for target in getattr(part, "targets", None) or [getattr(part, "target", part)]:
                for each in target.elts if isinstance(target, ast.Tuple | ast.List) else [target]:
                    if reached := _look_up(each, known):
                        found.append(f"{reached[0]} is {brief(reached[1], 40)}")
        for node in [] if found else nodes:
            if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
                name, value = _look_up(node, known) or ("", None)
                if isinstance(value, Thing) and _changes_at(value, now.index):
                    found.append(f"{name} is {brief(value, 40)}")
        return list(dict.fromkeys(found))

    def _drawn(self, now: Moment) -> str:
        strokes = self._trace.strokes
        start = bisect_left(strokes, now.index, key=attrgetter("step"))
        made = strokes[start : now.strokes_drawn]
        if not made:
            return ""
        if lines := sum(stroke.kind == "line" for stroke in made):
            return f"The turtle draws {'a line' if lines == 1 else counted(lines, 'line')}."
        last = made[-1]
        if last.kind == "paper":
            return f"The background becomes {last.colour}."
        if last.kind == "move" and last.points[0] == last.points[-1]:
            return f"The turtle turns to face {last.heading:g}°."
        acts = {"move": "moves without drawing", "fill": "fills the shape", "dot": "draws a dot"}
        return f"The turtle {acts.get(last.kind, 'writes' if last.text else 'clears its drawing')}."


def _changes_at(thing: Thing, step: int) -> bool:
    place = bisect_left(thing.changes, step)
    return 0 < place < len(thing.changes) and thing.changes[place] == step


def _look_up(node: ast.AST, known: dict[str, Value]) -> tuple[str, Value] | None:
    """What `board[row][2]` or `node.left` stands for, and its name with the indexes filled in."""
    match node:
        case ast.Constant(bool() | int() | str() as constant):
            return repr(constant), constant
        case ast.Name(name) if name in known:
            return name, known[name]
        case ast.Attribute(inner, field):
            name, owner = _look_up(inner, known) or ("", None)
            if isinstance(owner, Thing) and field in owner.fields:
                return f"{name}.{field}", owner.fields[field]
        case ast.Subscript(inner, index):
            (name, owner), key = _look_up(inner, known) or ("", None), _look_up(index, known)
            if isinstance(owner, Thing) and key:
                for each, item in owner.entries or enumerate(owner.items):
                    if each == key[1]:
                        return f"{name}[{text_of(each, 20)}]", item
    return None
