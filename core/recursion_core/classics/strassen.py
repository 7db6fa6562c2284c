"""Strassen's matrix product in words."""

import random
import re
from collections.abc import Iterable
from itertools import product
from typing import Any, ClassVar

from recursion_core.classics.algorithms.matrix_products import multiply, strassen
from recursion_core.classics.classic import Picked, Typed
from recursion_core.classics.matrices import Matrix, entry_text, read_rows
from recursion_core.classics.products import Product, place_of
from recursion_core.errors import InputError
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Mistake,
    Options,
    Question,
    Recording,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted, true_minus, unbroken

QUARTERS = {"r": "top left", "s": "top right", "t": "bottom left", "u": "bottom right"}

_SUB_PRODUCT = re.compile(r"(p\d) = \w+\((.+), (.+)\)")
_QUARTER = re.compile(r"([rstu]) = (p.+)")
_MISTAKES = (
    Mistake("swapped", "Factors swapped", "strassen(a + b, h)", "strassen(h, a + b)"),
    Mistake("sign", "A wrong sign in u", "p3 - p7", "p3 + p7"),
)


class StrassenOptions(Options, frozen=True):
    x: str = "1 2 0 1; 3 1 2 0; 0 1 3 2; 2 0 1 1"
    y: str = "2 1 1 0; 0 3 2 1; 1 0 2 3; 3 2 0 1"
    schoolbook: bool = False  # Make all eight products.


def _sample(size: int) -> dict[str, str]:
    chance = random.Random(size)
    rows = [" ".join(str(int(chance.random() * 4)) for _ in range(size)) for _ in range(2 * size)]
    return {"x": "; ".join(rows[:size]), "y": "; ".join(rows[size:])}


def _factor(code: str) -> str:
    return f"({code.replace(' ', '').replace('-', '−')})" if " " in code else code


class StrassenDemo(Product[StrassenOptions]):
    name = "strassen"
    options_type = StrassenOptions
    topic = "Strassen"
    unit = "number × number"
    size_name = "Rows in each matrix"
    size_unit = "rows"
    inputs = (
        Typed("x", "First matrix, as in 1 2; 3 4", 7),
        Typed("y", "Second matrix, as in 5 6; 7 8", 7),
        Picked("schoolbook", {False: "7 products", True: "8 products"}),
    )
    examples: ClassVar = {
        "4×4: 49 products for 64": {},
        "2×2: seven for eight": {"x": "1 2; 3 4", "y": "5 6; 7 8"},
        "3×3: padded with zeros": {"x": "1 2 3; 4 5 6; 7 8 9", "y": "2 0 1; 1 3 0; 0 1 2"},
        "2×3 times 3×2": {"x": "1 2 3; 4 5 6", "y": "1 2; 0 1; 3 0"},
    }

    def prepare(self, progress: Progress) -> None:
        x, x_note = read_rows(self.options.x, "the first matrix", progress)
        y, y_note = read_rows(self.options.y, "the second matrix", progress)
        self._x, self._y, self.note = x, y, x_note or y_note
        if len(x[0]) != len(y):
            columns, rows = counted(len(x[0]), "column"), counted(len(y), "row")
            raise InputError(f"The first matrix has {columns}, but the second has {rows}.")
        # The rows of x, the rows of y and the columns of y, before any padding.
        self.extent = len(x), len(y), len(y[0])
        self.schoolbook, size = len(x) * len(y) * len(y[0]), max(self.extent)
        self.x, self.y = Matrix.of(x, size), Matrix.of(y, size)
        if set(self.extent) != {1 << (size - 1).bit_length()}:
            padded = "The sizes are padded with zeros, and products with those zeros count too."
            self.note = f"{self.note} {padded}".strip()
        eight = self.options.schoolbook
        self.saves = not eight
        self._function = multiply if eight else strassen
        self.title = "Eight products" if eight else "Strassen"
        # The quarters and the sub-products are plain to see on the stage, so they are not logged.
        on_stage = (*"abcdefgh", *(f"p{n}" for n in range(1, 9)))
        self.algorithm = Algorithm((self._function,), shared=on_stage)
        self.mistakes = () if eight else _MISTAKES

    def run(self, traced: Traced) -> Matrix:
        return traced(self._function)(self.x, self.y)

    def study(self, trace: Trace, progress: Progress) -> None:
        """The formulas are read from the code that ran, so they show a mistake too."""
        super().study(trace, progress)
        code = trace.listing.text
        self.products = {p: _factor(x) + _factor(y) for p, x, y in _SUB_PRODUCT.findall(code)}
        self.sums = {name: true_minus(terms) for name, terms in _QUARTER.findall(code)}

    @classmethod
    def growth(cls, progress: Progress) -> list[tuple[int, int, int]]:
        runs = (Recording(cls, cls.example(**_sample(n)), progress) for n in (1, 2, 4, 8, 16))
        return [(run.demo.x.size, run.demo.total, run.demo.schoolbook) for run in runs]

    def newest_quarter(self, now: Snapshot) -> str:
        return [name for name in QUARTERS if name in now.variables][-1]

    def introduction(self) -> str:
        how = "all eight products" if self.options.schoolbook else "seven products instead of eight"
        return f"To multiply two matrices, cut each into quarters and make {how}."

    def caption(self, now: Snapshot) -> Caption:
        size, half = now["x"].size, (now["x"].size + 1) // 2
        match now.kind:
            case "call" if now.call.parent:
                name, formula = list(self.products.items())[place_of(now.call)]
                what = (
                    self.call_label(now.call)
                    if size == 1
                    else f"a product of {size}×{size} matrices"
                )
                return Caption(f"Next is {name} = {formula}: {what}.")
            case "call":
                return Caption(f"Multiply two {size}×{size} matrices.")
            case "base":
                answer = unbroken(f"{self.call_label(now.call)} = {self.show('', now.value)}")
                return Caption(
                    f"Base case: 1×1 matrices are just numbers, and {answer}.", Tone.DONE
                )
            case "split":
                start = f"{size} is odd, so pad with zeros, then cut" if size % 2 else "Cut"
                return Caption(
                    f"{start} x into a, b, c, d and y into e, f, g, h, each {half}×{half}."
                )
            case "products":
                return Caption(f"All {len(self.products)} products are back: only sums remain.")
            case "quarter":
                return Caption(self._quarter(now), Tone.LOOKING)
        dropped = ", and the padding is dropped" if size % 2 else ""
        return Caption(
            f"The four quarters join into the {size}×{size} product{dropped}.", Tone.DONE
        )

    def _quarter(self, now: Snapshot) -> str:
        name = self.newest_quarter(now)
        value = f" = {self.show('', now[name])}" if now[name].size == 1 else ""
        return f"The {QUARTERS[name]} quarter is {self.sums[name]}{value}: no multiplication."

    def verdict(self, result: Matrix) -> Caption:
        (rows, inner, columns), cells = self.extent, result.rows
        for row, column in product(range(rows), range(columns)):
            right = sum(self._x[row][k] * self._y[k][column] for k in range(inner))
            if (found := cells[row][column]) != right:
                place = f"row {row + 1}, column {column + 1} holds {entry_text(found)}"
                text = f"Wrong: {place}, but rows times columns gives {entry_text(right)}."
                return Caption(text, Tone.CONFLICT)
        text = f"It agrees with rows times columns: {self.whole_cost()}."
        return self.passed(text, "Try 4×4 matrices.")

    def show(self, name: str, value: Any) -> str | None:
        if value.size > 2:
            return f"{value.size}×{value.size}"
        text = "; ".join(" ".join(map(entry_text, row)) for row in value.rows)
        return text if value.size == 1 else f"[{text}]"

    def call_label(self, call: Call) -> str:
        x, y = call.arguments.values()
        return f"{self.show('', x)} × {self.show('', y)}" if x.size == 1 else f"{x.size}×{x.size}"

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return (step - 1 for step in trace.steps("quarter"))

    def question(self, now: Snapshot) -> Question | None:
        """Asked where quarters are single numbers."""
        step = now.trace[now.index + 1]
        if self.mistake or step["x"].size > 2:
            return None
        name, x, y = self.newest_quarter(step), step["x"].rows, step["y"].rows
        i, j = divmod(list(QUARTERS).index(name), 2)
        slips = (
            x[i][j] * y[i][j],  # Entry by entry.
            x[i][0] * y[j][0] + x[i][1] * y[j][1],  # Row by row.
            y[i][0] * x[0][j] + y[i][1] * x[1][j],  # The factors swapped.
            x[i][0] * y[0][j],  # The first term alone.
        )
        factors = " × ".join(unbroken(self.show("", step[factor]) or "") for factor in "xy")
        prompt = f"What is {name}, the {QUARTERS[name]} entry of {factors}?"
        answer, *wrong = (Choice(entry_text(value)) for value in (*step[name].cells, *slips))
        return multiple_choice(prompt, answer, wrong, self._quarter(step), step.index)
