"""Karatsuba's multiplication in words."""

import random
from collections.abc import Iterable
from typing import Any, ClassVar

from recursion_core.classics.algorithms.multiplying import karatsuba, multiply
from recursion_core.classics.classic import Picked, Typed
from recursion_core.classics.products import Product, place_of
from recursion_core.classics.reading import read_whole_number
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
from recursion_core.words import counted, listed, unbroken

MAX_DIGITS = 100

_ODD_LENGTH = Mistake(
    "odd-length",
    "Shifted by the whole length",
    "ac * shift * shift",
    "ac * 10**len(str(max(x, y)))",
)
_NOT_SUBTRACTED = Mistake("not-subtracted", "ac and bd not subtracted", "sums - ac - bd", "sums")


class KaratsubaOptions(Options, frozen=True):
    x: str = "1234"
    y: str = "5678"
    schoolbook: bool = False  # Make all four products.


def digits(number: int, most: int = 14) -> str:
    """A number without separators, cut in the middle if it is long."""
    text, ends = str(number), (most - 1) // 2
    return text if len(text) <= most else f"{text[:ends]}…{text[-ends:]}"


def _cost(x: int, y: int) -> int:
    """Long multiplication takes each digit of one number times each of the other."""
    return len(str(x)) * len(str(y))


class KaratsubaDemo(Product[KaratsubaOptions]):
    name = "karatsuba"
    options_type = KaratsubaOptions
    topic = "Karatsuba"
    unit = "digit × digit"
    size_name = "Digits in each number"
    size_unit = "digits"
    inputs = (
        Typed("x", "First number", 7),
        Typed("y", "Second number", 7),
        Picked("schoolbook", {False: "3 products", True: "4 products"}),
    )
    examples: ClassVar = {
        "1234 × 5678": {},
        "12 × 34: one split": {"x": "12", "y": "34"},
        "Odd and unequal lengths": {"x": "31415", "y": "271"},
        "Eight digits": {"x": "31415926", "y": "27182818"},
        "Thirty-two digits": {
            "x": "31415926535897932384626433832795",
            "y": "27182818284590452353602874713527",
        },
    }

    def prepare(self, progress: Progress) -> None:
        self.x = read_whole_number(self.options.x, "The first number", MAX_DIGITS)
        self.y = read_whole_number(self.options.y, "The second number", MAX_DIGITS)
        self.schoolbook = _cost(self.x, self.y)
        four = self.options.schoolbook
        self.saves = not four
        self._function = multiply if four else karatsuba
        self.title = "Four products" if four else "Karatsuba"
        self.algorithm = Algorithm((self._function,), shared=("shift",))  # half says it all.
        self.mistakes = (_ODD_LENGTH,) if four else (_NOT_SUBTRACTED, _ODD_LENGTH)
        self.products = ("ac", "bd", "ad", "bc") if four else ("ac", "bd", "(a + b)(c + d)")

    def run(self, traced: Traced) -> int:
        return traced(self._function)(self.x, self.y)

    def cost_of(self, base_case: Call) -> int:
        return _cost(**base_case.arguments)

    @classmethod
    def growth(cls, progress: Progress) -> list[tuple[int, int, int]]:
        points, chance = [], random.Random(0)
        for size in (2, 4, 8, 16, 24, 32, 48, 64):
            x, y = (str(chance.randrange(10 ** (size - 1), 10**size)) for _ in range(2))
            run = Recording(cls, cls.example(x=x, y=y), progress)
            points.append((size, run.demo.total, run.demo.schoolbook))
        return points

    def introduction(self) -> str:
        how = "all four products" if self.options.schoolbook else "three products instead of four"
        return f"{digits(self.x)} × {digits(self.y)}: split each number in two, and make {how}."

    def caption(self, now: Snapshot) -> Caption:
        product = unbroken(self.call_label(now.call))
        match now.kind:
            case "call" if now.call.parent:
                return Caption(f"Next is {self.products[place_of(now.call)]}: {product}.")
            case "call":
                return Caption(f"Multiply {product}.")
            case "base":
                text = (
                    f"Base case: one number is a single digit, and {product} = {digits(now.value)}."
                )
                return Caption(text, Tone.DONE)
            case "split":
                halves = [unbroken(f"{name} = {digits(now[name])}") for name in "abcd"]
                return Caption(f"Split both numbers: {listed(halves)}.")
            case "products":
                return Caption(f"Back in {product}, with {self._known(now.call)}.")
            case "cross":
                return Caption(self._cross(now), Tone.LOOKING)
        half = counted(now["half"], "place")
        how = "the length of the number" if self.mistake is _ODD_LENGTH else "twice that"
        text = f"Shift cross by {half} and ac by {how}, then add bd: {digits(now.value)}."
        return Caption(text, Tone.DONE)

    def _known(self, call: Call) -> str:
        results = zip(self.products, call.children, strict=True)
        return listed([unbroken(f"{name} = {digits(child.result)}") for name, child in results])

    def cross_sum(self, now: Snapshot) -> str:
        """How the cross term came about, in numbers."""
        if self.options.schoolbook:
            return f"{digits(now['ad'])} + {digits(now['bc'])}"
        names = ("sums",) if self.mistake is _NOT_SUBTRACTED else ("sums", "ac", "bd")
        return " − ".join(digits(now[name]) for name in names)

    def _cross(self, now: Snapshot) -> str:
        if self.mistake is _NOT_SUBTRACTED:
            return f"The cross term is taken as {digits(now['cross'])}, with ac and bd still in it."
        free = "" if self.options.schoolbook else ", with no fourth product"
        return f"The cross term ad + bc is {self.cross_sum(now)} = {digits(now['cross'])}{free}."

    def verdict(self, result: int) -> Caption:
        right = self.x * self.y
        if result != right:
            text = f"Wrong: it gives {digits(result, 21)}, but the product is {digits(right, 21)}."
            return Caption(text, Tone.CONFLICT)
        answer = f"{right:,}" if right < 10**18 else digits(right, 21)
        wasted = self.saves and self.total > self.schoolbook
        why = "; short numbers do not repay the carries" if wasted else ""
        return self.passed(f"It is {answer}: {self.whole_cost()}{why}.", unbroken("Try 123 × 456."))

    def show(self, name: str, value: Any) -> str | None:
        return digits(value)

    def call_label(self, call: Call) -> str:
        return " × ".join(map(digits, call.arguments.values()))

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return () if self.mistake else trace.steps("products")

    def question(self, now: Snapshot) -> Question | None:
        step = now.trace[now.index + 1]
        ac, bd, cross, ad = step["ac"], step["bd"], step["cross"], step["a"] * step["d"]
        # Nothing subtracted, half of the cross term, only ac subtracted, and the wrong pair.
        slips = cross + ac + bd, ad, cross + bd, ac + bd
        prompt = f"In {unbroken(self.call_label(now.call))}, what is the cross term?"
        wrong = (Choice(digits(slip)) for slip in slips)
        return multiple_choice(prompt, Choice(digits(cross)), wrong, self._cross(step), step.index)
