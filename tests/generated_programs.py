"""Seeded random programs that recurse, share data and fail, and what plain Python makes of them."""

import contextlib
import io
import random
import sys

PREAMBLE = """\
import heapq
from collections import defaultdict, deque
from contextlib import suppress

class Box:
    def __init__(self):
        self.items, self.count = [], 0
    def __repr__(self):
        return f"Box(items={self.items!r}, count={self.count!r})"

total, table, grid, box = 0, {}, [[0, 0], [0, 0]], Box()
"""
STATEMENTS = [
    "xs.append(a)",
    "a = a * 2 - n",
    "a, b = b, a + 1",
    "xs[:1] = [n, b]",
    "xs.reverse()",
    "ys = xs\nys += [n]",
    "xs = xs[-2:]",
    "table[n] = table.get(n, 0) + a",
    "table.setdefault('k', []).append(n)\ntable['k'] += [b]",
    "grid[n % 2][a % 2] += 1",
    "row = grid[n % 2]\nrow[0], row[1] = row[1], row[0]",
    "box.items.append((n, 'x'))\nbox.count -= 1",
    "heapq.heappush(xs, b)",
    "list(map(xs.append, (1, 2)))",
    "total += n",
    "print(n, a, len(xs))",
    "b += CALL",
    "a = CALL - CALL",
    "b = sum([CALL for _ in range(2)])",
    "if (b := n + 1) and CALL: a += 1",
    "for i in range(2):\n    xs.append(i + CALL)",
    "while len(xs) > 3:\n    xs.pop(0)",
    "try:\n    a = CALL // (n % 2)\nexcept ZeroDivisionError:\n    a = -1\nfinally:\n    b += 1",
    "with suppress(KeyError):\n    a += table[CALL]",
    "if a % 7 == 3:\n    raise KeyError(n)",
    "match xs:\n    case [first, *_]:\n        a += first\n    case _:\n        b = (\n  CALL\n)",
    "def bump(k):\n    nonlocal a\n    a += k\n    return a\nb = bump(2) + bump(n)\ndel bump",
    "b = (lambda k: k + a)(n)",
]


def generate(seed):
    chance = random.Random(seed)
    source = PREAMBLE
    for name in "fg":
        lines = ["global total", "b = 0", "if n <= 0:\n    return a"]
        lines += [*chance.sample(STATEMENTS, 6), "return a + b + CALL"]
        body = "\n".join(lines).replace("\n", "\n    ")
        while "CALL" in body:
            call = f"{chance.choice('fg')}(n - {chance.choice('112')}, a % 5, xs)"
            body = body.replace("CALL", call, 1)
        source += f"\ndef {name}(n, a, xs):\n    {body}\n"
    return source, f"f(3, {chance.randrange(5)}, [1])"


def data_of(variables):
    """As text, less functions and the hidden variables of comprehensions."""
    return {
        name: repr(value)
        for name, value in variables.items()
        if name.isidentifier() and name[0] != "_" and not callable(value)
        if type(value) is not type(sys)
    }


def run_plainly(source, call):
    """The result, the output, and every frame and global at each call and return."""
    namespace, seen, printed = {"__name__": "program"}, [], io.StringIO()

    def is_call(frame):
        code = frame.f_code
        return code.co_filename == "plain" and code.co_name not in ("<listcomp>", "<module>")

    def hook(frame, event, _):
        if not is_call(frame):
            return None
        if event in ("call", "return"):
            stack = []
            while frame:
                stack += [data_of(frame.f_locals)] if is_call(frame) else []
                frame = frame.f_back
            seen.append((stack, data_of(namespace)))
        return hook

    before = sys.gettrace()
    with contextlib.redirect_stdout(printed):
        exec(compile(source, "plain", "exec"), namespace)
        sys.settrace(hook)
        try:
            result = repr(eval(call, namespace))
        except KeyError:
            result = None
        finally:
            sys.settrace(before)
    return result, printed.getvalue(), seen
