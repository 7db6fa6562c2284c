"""The shape of a recursion, as its code allows it and as a run was seen to have it."""

import ast
from collections import Counter
from itertools import islice

from msgspec import Struct

from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Ending, Trace
from recursion_core.tracing.trace import NO_CALL
from recursion_core.words import counted

_NAMES = ("no", "linear", "binary", "ternary")
_LOOPS = ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp
_FAN = 5  # Branches that stand for any number.


class Shape(Struct, frozen=True):
    widest: int  # The most calls that any one call made.
    loops: bool  # Some call made several from one line, so the data decides how many.
    cut_short: bool  # The run was stopped, so a call may have had more to make.
    measured: bool = True  # False if it was read from the code.

    @property
    def name(self) -> str:
        return "n-ary" if self.loops or self.widest >= len(_NAMES) else _NAMES[self.widest]

    @property
    def title(self) -> str:
        return f"{self.name.capitalize()} recursion"

    @property
    def evidence(self) -> str:
        if self.loops and not self.measured:
            return "a call for each turn of a loop"
        if self.cut_short and not self.loops:
            return "until the run is stopped"
        if not self.widest:
            return "the first call is a base case"
        where = "a loop" if self.loops else "each call"
        return f"at most {counted(self.widest, 'call')} from {where}"


def shape_of_code(code: str, function: str) -> Shape:
    """It is the same for every input, so it gives nothing away while a run is under way."""

    def calls(node: ast.AST) -> int:
        called = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
        return sum(isinstance(name, ast.Name) and name.id == function for name in called)

    def most(lines: list[ast.stmt]) -> int:
        match lines:
            case [ast.If() as fork, *rest]:
                return calls(fork.test) + max(most(fork.body + rest), most(fork.orelse + rest))
            case [line, *rest]:
                return calls(line) + (0 if isinstance(line, ast.Return) else most(rest))
        return 0

    functions = (each for each in ast.parse(code).body if isinstance(each, ast.FunctionDef))
    definition = next(each for each in functions if each.name == function)
    loops = any(isinstance(each, _LOOPS) and calls(each) for each in ast.walk(definition))
    return Shape(_FAN if loops else most(definition.body), loops, cut_short=False, measured=False)


def shape_of(trace: Trace, progress: Progress) -> Shape:
    """For an algorithm of one function, in which every inner call is a recursive one."""
    made = Counter(paced(trace.call_parent, progress))
    del made[NO_CALL]
    widest = max(paced(made.values(), progress), default=0)
    branching = (Call(trace, index) for index in paced(made, progress) if made[index] > 1)
    loops = any(_loops(call, progress) for call in branching)
    return Shape(widest, loops, cut_short=trace.ending is not Ending.RESULT)


def _loops(call: Call, progress: Progress) -> bool:
    """Whether it made two calls from one place in its code."""
    places = set()
    for child in call.children:
        progress.check()
        caller = next(islice(call.trace[child.first].frames(), 1, None))
        if caller.site in places:
            return True
        places.add(caller.site)
    return False
