"""Is it prime? The smallest demo, and the one that docs/adding-a-demo.md walks through."""

from collections.abc import Iterable
from math import isqrt
from typing import ClassVar

from recursion_core.classics.algorithms.primality import is_prime
from recursion_core.classics.classic import Classic, Typed
from recursion_core.classics.reading import read_whole_number
from recursion_core.progress import Progress
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Event,
    Mistake,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted, unbroken, uncapitalised

MAX_DIGITS = 10  # The recursion then goes 100,000 calls deep.
_TRUE, _FALSE, _GOES_ON = map(Choice, ("Returns True", "Returns False", "Calls itself"))


class PrimeOptions(Options, frozen=True):
    number: str = "91"


class PrimeDemo(Classic[PrimeOptions]):
    name = "prime"
    options_type = PrimeOptions
    topic = title = "Is it prime?"
    algorithm = Algorithm((is_prime,))
    milestone_kinds = ("divide", "no-factor", "too-small")
    inputs = (Typed("number", "Number to test"),)
    examples: ClassVar = {
        "91: it looks prime": {},
        "97: every divisor up to the root": {"number": "97"},
        "49: a square": {"number": "49"},
        "2: no division at all": {"number": "2"},
        "1: too small": {"number": "1"},
        "1,000,003: a thousand calls deep": {"number": "1,000,003"},
    }
    mistakes = (
        Mistake("same-divisor", "The divisor never grows", "d + 1", "d"),
        Mistake("stops-early", ">= instead of >", "d * d > n", "d * d >= n"),
    )
    endless = ("same-divisor",)

    def prepare(self, progress: Progress) -> None:
        self.n = read_whole_number(self.options.number, "The number", MAX_DIGITS)
        self.depth_limit = max(self.depth_limit, isqrt(self.n) + 1)

    def run(self, traced: Traced) -> bool:
        return traced(is_prime)(self.n)

    def introduction(self) -> str:
        return f"Is {self.n:,} prime? Each call tries one divisor and leaves the rest to the next."

    def caption(self, now: Snapshot) -> Caption:
        n, d = self.n, now["d"]
        match now.kind:
            case "call":
                return Caption(f"Has {n:,} a divisor from {d:,} upwards?")
            case "divide":
                return Caption(self._division(d), Tone.LOOKING)
            case "too-small":
                return Caption(f"Base case: primes start at 2, so {n} is not one.", Tone.CONFLICT)
            case "factor":
                return Caption(f"Base case: {d:,} is a factor, so return False.", Tone.CONFLICT)
            case "no-factor":
                verb = "passes" if d * d > n else "reaches"
                square = f"{unbroken(f'{d:,} × {d:,}')} {verb} {n:,}"
                return Caption(f"Base case: {square} with no factor found: return True.", Tone.DONE)
        return Caption(f"The call for {d:,} hands {now.value} back unchanged.", Tone.DONE)

    def _division(self, d: int) -> str:
        if left := self.n % d:
            return f"{self.n:,} = {self._product(d)} + {left:,}, so {d:,} does not divide it."
        return f"{self.n:,} = {self._product(d)} with nothing left over, so {d:,} divides it."

    def _product(self, d: int) -> str:
        return unbroken(f"{d:,} × {self.n // d:,}")

    def verdict(self, result: bool) -> Caption:
        n = self.n
        factor = next((d for d in range(2, isqrt(n) + 1) if n % d == 0), None)
        if result and factor:
            text = f"Wrong: it calls {n:,} prime, but {n:,} = {self._product(factor)}."
            return Caption(text, Tone.CONFLICT)
        why = f"it is {self._product(factor)}" if factor else "primes start at 2"
        return self.passed(
            f"{n:,} is prime." if result else f"{n:,} is not prime: {why}.", "Try 49."
        )

    def overflow_cause(self, now: Snapshot) -> str:
        return f"because every one of them tries {now['d']} again"

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("divide"), "division"), *super().counters(counts)]

    def call_label(self, call: Call) -> str:
        return f"d = {call.arguments['d']}"

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return trace.steps("call")

    def question(self, now: Snapshot) -> Question | None:
        then = now.trace[now.index + 1]
        if then.kind == "divide":
            answer = _FALSE if then.value else _GOES_ON
        elif then.event is Event.RETURN:
            answer = _TRUE if then.value else _FALSE
        else:
            return None  # The stack has overflowed.
        prompt = f"What does is_prime({self.n}, {now['d']}) do?"
        why = f"It {uncapitalised(answer.label)}. {self.caption(then).text}"
        return multiple_choice(prompt, answer, (_TRUE, _FALSE, _GOES_ON), why, then.index)
