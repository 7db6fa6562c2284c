"""Draw a program's calls, say what it prints, or find its bug. All are read from its recording."""

from collections.abc import Callable
from functools import lru_cache

from recursion_core.programs.demo import ProgramDemo
from recursion_core.programs.endings import ending_sentence
from recursion_core.programs.examples import example_files, example_source
from recursion_core.programs.outline import Outline
from recursion_core.programs.recording import record
from recursion_core.programs.running import scene_of
from recursion_core.progress import Progress
from recursion_core.tasks.task import Blank, Branch, Chance, Code, Kind, Task, Tree
from recursion_core.tracing import Call, Ending, Recording, Scene
from recursion_core.words import one_line, shortened

_MOST_LINES = 40
_LONGEST_RESULT = 160
_CALLS, _MOST_DEPTH, _MOST_LEAVES = range(3, 32), 9, 16
_MOST_PRINTED, _WIDEST_PRINTED = 16, 70
_MOST_CALLS_FOLLOWED = 60

# For each of our faulty examples: what it is meant to do, the line at fault, and the repair.
_BUGS = {
    "bug_no_base_case": ("return n!", 2, "Before line 2, add: if n == 0: return 1"),
    "bug_lost_return": ("return n!", 4, "Line 4 should be: return n * factorial(n - 1)"),
    "bug_shared_default": (
        "print [3, 2, 1] and then [2, 1]",
        1,
        "Line 1 makes one list for all calls. Use seen=None, and make a new list if it is None.",
    ),
    "bug_no_undo": ("print every subset once", 7, "Before line 7, add: chosen.pop()"),
}


def _some(chance: Chance, count: int) -> list[int]:
    return chance.shuffled(range(1, 10))[:count]


def _letters(chance: Chance, count: int) -> str:
    return "".join(chance.shuffled("abcdeghkmnprstwxyz")[:count])


def _palindrome(chance: Chance) -> str:
    half = _letters(chance, chance.between(3, 4))
    word = half + half[-2::-1]
    return f'palindrome("{word}", 0, {len(word) - 1})'


def _gcd(chance: Chance) -> str:
    a, b = chance.between(3, 24), 0
    for _ in range(chance.between(3, 4)):
        a, b = a * chance.between(2, 4) + b, a
    return f"gcd({a}, {b})"


# Other calls of our examples. One whose size alone can vary has no other of like difficulty.
_OTHER_CALLS: dict[str, Callable[[Chance], str]] = {
    "factorial": lambda c: f"factorial({c.between(3, 6)})",
    "sum_of_digits": lambda c: f"digit_sum({''.join(map(str, _some(c, c.between(3, 5))))})",
    "palindrome": _palindrome,
    "euclid": _gcd,
    "fast_power": lambda c: f"power({c.between(2, 3)}, {c.between(5, 12)})",
    "print_before_and_after": lambda c: f"count({c.between(2, 5)})",
    "even_and_odd": lambda c: f"is_{c.pick(['even', 'odd'])}({c.between(3, 6)})",
    "fibonacci_memo": lambda c: f"fib({c.between(4, 7)})",
    "fibonacci_carried": lambda c: f"fib({c.between(5, 6)}, {c.between(0, 4)}, {c.between(1, 5)})",
    "partitions": lambda c: f"ways({c.between(3, 5)}, {c.between(2, 4)})",
    "koch": lambda c: f"koch({9 * c.between(5, 40)}, {c.between(1, 2)})",
    "subsets": lambda c: f'subsets("{_letters(c, c.between(2, 3))}", 0, [])',
    "bug_no_undo": lambda c: f'subsets("{_letters(c, c.between(2, 3))}", 0, [])',
    "permutations": lambda c: f"permute({_some(c, 3)}, 0)",
    "quicksort": lambda c: f"quicksort({_some(c, (n := c.between(6, 8)))}, 0, {n - 1})",
}


def _example_of(demo: ProgramDemo) -> str:
    """The name of the example that has exactly this source, if one has."""
    same = (name for name in example_files() if example_source(name).strip() == demo.source.strip())
    return next(same, "")


def _other_call(recording: Recording[ProgramDemo], chance: Chance) -> Scene | None:
    name = _example_of(recording.demo)
    return _run_example(name, _OTHER_CALLS[name](chance)) if name in _OTHER_CALLS else None


@lru_cache(maxsize=200)
def _run_example(name: str, call: str) -> Scene:
    """Neither the source nor the call comes from a lesson, whose code is never run."""
    source, progress = example_source(name), Progress()
    log = record(Outline(source), source, call, "", None, progress, with_growth=False)
    return scene_of(log, source, call, "", f"{name}.py", progress)


def _code(demo: ProgramDemo) -> Code | None:
    lines = tuple(demo.source.rstrip().expandtabs(4).split("\n"))
    return Code(lines) if len(lines) <= _MOST_LINES and not demo.options.puzzle else None


def _started(demo: ProgramDemo) -> str:
    typed = f" The lines typed in are: {', '.join(demo.input.splitlines())}." * bool(demo.input)
    return (f"We call {one_line(demo.call)}." if demo.call else "We run this program.") + typed


def _subject(demo: ProgramDemo) -> str:
    return shortened(one_line(demo.call), 40) or demo.file_name or "the program"


def _printed(demo: ProgramDemo) -> list[str]:
    return "".join(piece.text for piece in demo.trace.output).expandtabs().splitlines()


def _result(demo: ProgramDemo) -> tuple[Blank, ...]:
    result = demo.trace.end.result
    if not demo.call or result in (None, "None") or " at 0x" in result:
        return ()
    return (Blank("The result:", one_line(result)),) if len(result) <= _LONGEST_RESULT else ()


def _draw_calls(recording: Recording[ProgramDemo], _: Chance | None) -> Task | None:
    demo, trace, code = recording.demo, recording.demo.trace, _code(recording.demo)
    count = len(trace.call_first)
    if not code or trace.ending is not Ending.RESULT or _example_of(demo) in _BUGS:
        return None
    if count not in _CALLS or recording.deepest > _MOST_DEPTH:
        return None
    if sum(not call.children for call in trace.calls()) > _MOST_LEAVES:
        return None
    has_one_function = len({call.function for call in trace.calls()}) == 1

    def branch(call: Call) -> Branch:
        text = demo.signature(call)
        if has_one_function and call.parent and count > _MOST_DEPTH and len(text) > 8:
            text = text.removeprefix(call.function)
        return Branch(text, demo.call_result(call) or "", tuple(map(branch, call.children)))

    roots = tuple(map(branch, trace.roots()))
    root = roots[0] if len(roots) == 1 else Branch(_subject(demo), children=roots)
    return Task(
        title=f"Draw the calls of {_subject(demo)}",
        statement=(
            f"{_started(demo)} Draw a box for each call of a function in this code, with its "
            "arguments. Join it to the calls that it makes, in order. "
            "Write in each box what the call returns, unless that is None."
            + " A call that a cache answers counts too."
            * bool(trace.steps("recall"))
        ),
        figures=(code, Tree(root, is_answer=True)),
        blanks=(*_result(demo), Blank("Calls in all:", str(count))),
        effort=count,
    )


def _say_what_it_prints(recording: Recording[ProgramDemo], _: Chance | None) -> Task | None:
    demo, code, lines = recording.demo, _code(recording.demo), _printed(recording.demo)
    if not code or demo.trace.ending is not Ending.RESULT or _example_of(demo) in _BUGS:
        return None
    if not 0 < len(lines) <= _MOST_PRINTED or max(map(len, lines)) > _WIDEST_PRINTED:
        return None
    if len(demo.trace.call_first) > _MOST_CALLS_FOLLOWED:
        return None
    return Task(
        title=f"Say what {_subject(demo)} prints",
        statement=f"{_started(demo)} Write all that is printed. You may not need every line.",
        figures=(code,),
        blanks=(Blank("", "\n".join(lines), len(lines) + 2), *_result(demo)),
        effort=len(demo.trace.call_first),
    )


def _find_the_bug(recording: Recording[ProgramDemo], _: Chance | None) -> Task | None:
    """Of the lecturer's own code, all that is known is how it failed."""
    demo, code, bug = recording.demo, _code(recording.demo), _BUGS.get(_example_of(recording.demo))
    failed = demo.trace.ending in (Ending.EXCEPTION, Ending.OVERFLOW)
    lines = _printed(demo)
    if not code or not (failed or (bug and 0 < len(lines) <= _MOST_PRINTED)):
        return None
    happens = ending_sentence(demo.trace) if failed else f"It prints {' / '.join(lines)}"
    blanks = [Blank("What happens?", happens, 3)]
    statement, faulty = f"{_started(demo)} It fails. Say how, and on which line.", frozenset[int]()
    if bug:
        goal, line, repair = bug
        statement = f"{_started(demo)} It should {goal}, but a line is wrong or missing."
        faulty = frozenset({line - 1})
        blanks.append(Blank("The line, and its repair:", repair, 2))
    return Task(
        title=f"Find the bug in {_subject(demo)}",
        statement=statement,
        figures=(Code(code.lines, faulty, numbered=True),),
        blanks=tuple(blanks),
        effort=len(lines),
    )


KINDS = (
    Kind("prints", ("your-code",), _say_what_it_prints, _other_call),
    Kind("calls", ("your-code",), _draw_calls, _other_call),
    Kind("bug", ("your-code",), _find_the_bug, _other_call),
)
