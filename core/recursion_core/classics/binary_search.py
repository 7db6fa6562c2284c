"""Binary search in words."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, ClassVar

from recursion_core.classics.algorithms.searching import search
from recursion_core.classics.classic import Classic, Typed
from recursion_core.errors import InputError
from recursion_core.items.numbers import is_number, is_too_long, read_numbers
from recursion_core.items.reading import Items, Key, read_items
from recursion_core.progress import Progress, paced
from recursion_core.text_files import cleaned
from recursion_core.tracing import (
    Algorithm,
    Call,
    Caption,
    Choice,
    Counts,
    Mistake,
    Options,
    Question,
    Snapshot,
    Tone,
    Trace,
    Traced,
    multiple_choice,
)
from recursion_core.words import counted, quoted, shortened, true_minus


class BinarySearchOptions(Options, frozen=True):
    items: str = "2 3 5 7 11 13 17 19 23 29 31 37 41 43 47"
    key: str = "23"


class BinarySearchDemo(Classic[BinarySearchOptions]):
    name = "binary-search"
    options_type = BinarySearchOptions
    topic = title = "Binary search"
    algorithm = Algorithm((search,), shared=("a",))
    milestone_kinds = ("probe", "absent")
    inputs = (Typed("items", "Sorted items", 14, from_file=True), Typed("key", "Find", 5))
    examples: ClassVar = {
        "23 among the first 15 primes": {},
        "20 is not there": {"key": "20"},
        "The last item": {"key": "47"},
        "Words": {"items": "ant bee cat dog eel fox hen owl yak", "key": "fox"},
        "A thousand squares": {"items": " ".join(str(n * n) for n in range(1000)), "key": "5329"},
    }
    mistakes = (
        Mistake("gives-up-early", ">= instead of >", "lo > hi", "lo >= hi"),
        Mistake(
            "no-return",
            "Result not returned",
            "return search(a, x, mid + 1",
            "search(a, x, mid + 1",
        ),
        Mistake("keeps-middle", "mid instead of mid + 1", "mid + 1", "mid"),
    )

    def prepare(self, progress: Progress) -> None:
        if not self.options.items.strip("[](){},; \t\n"):
            raise InputError("There is nothing to search: give sorted items, such as 2 3 5 7.")
        items = read_items(self.options.items, progress=progress)
        self.labels = [shortened(label, 20) for label in paced(items.labels, progress)]
        self.keys = items.keys
        _check_sorted(items, progress)
        self.key = _read_key(cleaned(self.options.key).strip(), items)
        self.wanted = shortened(self.options.key.strip(), 20)
        self.note = items.note
        # A range of up to this many is always drawn item by item, so each can be clicked.
        self.most_drawn = max(3, min(15, 45 // (1 + max(map(len, self.labels)))))

    def run(self, traced: Traced) -> int | None:
        return traced(search)(self.keys, self.key, 0, len(self.keys) - 1)

    def introduction(self) -> str:
        among = counted(len(self.keys), "sorted item")
        return f"To find {self.wanted} among {among}: probe the middle, then search one half."

    def caption(self, now: Snapshot) -> Caption:
        low, high = now["lo"], now["hi"]
        match now.kind:
            case "call" if low > high:
                return Caption(f"Search from index {low:,} to {_index(high)}: an empty range.")
            case "call":
                left = counted(high - low + 1, "item")
                return Caption(f"Search from index {low:,} to {high:,}: {left} to choose from.")
            case "probe":
                return Caption(self._probe(now), Tone.LOOKING)
            case "compare" | "found":
                return Caption(
                    self._outcome(now), Tone.DONE if now.kind == "found" else Tone.ACTIVE
                )
            case "absent" if low > high:
                return Caption("Base case: nothing is left, so return None.", Tone.CONFLICT)
            case "absent":
                text = f"It gives up with {self.labels[low]} still unprobed, and returns None."
                return Caption(text, Tone.CONFLICT)
        if now.value != now.trace[now.index - 1].value:
            return Caption("This call drops the answer, and returns None.", Tone.CONFLICT)
        return Caption(f"This call hands {now.value} back unchanged.", Tone.DONE)

    def _probe(self, now: Snapshot) -> str:
        middle = f"({now['lo']} + {now['hi']}) // 2 = {now['mid']}"
        return f"The middle index is {middle}, so probe {self.labels[now['mid']]}."

    def _outcome(self, now: Snapshot) -> str:
        probed = self.labels[now["mid"]]
        if now.kind == "found":
            return f"Base case: {probed} is the item wanted, so return its index, {now['mid']:,}."
        relation, side = ("before", "left") if now.value else ("after", "right")
        return f"{self.wanted} comes {relation} {probed}, so only the {side} part can hold it."

    def verdict(self, result: int | None) -> Caption:
        if result is None and self.key in self.keys:
            place = self.keys.index(self.key)
            text = f"Wrong: it returns None, but {self.wanted} is at index {place:,}."
            return Caption(text, Tone.CONFLICT)
        where = "not in the list" if result is None else f"at index {result:,}"
        return self.passed(f"{self.wanted} is {where}.", "Try the last item.")

    def overflow_cause(self, now: Snapshot) -> str:
        return f"because the range from {now['lo']:,} to {now['hi']:,} never gets smaller"

    def counters(self, counts: Counts) -> list[str]:
        return [counted(counts.count("probe"), "probe"), *super().counters(counts)]

    def show(self, name: str, value: Any) -> str | None:
        return self.wanted if name == "x" else super().show(name, value)

    def call_result(self, call: Call) -> str:
        return str(call.result)  # None is an answer here.

    def call_label(self, call: Call) -> str:
        return f"{call.arguments['lo']} to {_index(call.arguments['hi'])}"

    def question_steps(self, trace: Trace) -> Iterable[int]:
        return (step - 1 for step in trace.steps("probe"))

    def question(self, now: Snapshot) -> Question | None:
        low, high, probe = now["lo"], now["hi"], now.trace[now.index + 1]
        mid, drawn = probe["mid"], high - low < self.most_drawn
        # Going straight to the item, rounding up, forgetting lo, and starting from an end.
        wanted = bisect_left(self.keys, self.key)
        slips = wanted, mid + 1, high // 2, low, high

        def choice(place: int) -> Choice:
            if drawn:
                return Choice(
                    f"a[{place}] = {shortened(self.labels[place], 8)}", (now.depth, place)
                )
            return Choice(f"{place:,}")

        wrong = (choice(place) for place in slips if low <= place <= high)
        prompt = f"From {low:,} to {high:,}: which {'item' if drawn else 'index'} is probed next?"
        return multiple_choice(prompt, choice(mid), wrong, self._probe(probe), probe.index)


def _index(index: int) -> str:
    return true_minus(f"{index:,}")


def _check_sorted(items: Items, progress: Progress) -> None:
    keys: tuple[Any, ...] = items.keys
    for place, (first, second) in enumerate(paced(pairwise(keys), progress)):
        if second < first:
            early, late = quoted(items.labels[place]), quoted(items.labels[place + 1])
            fault = f"{late} (item {place + 2:,}) belongs before {early}"
            raise InputError(f"Binary search needs a sorted list, but {fault}.")


def _read_key(text: str, items: Items) -> Key:
    if not text:
        raise InputError("There is nothing to find: type the item to search for.")
    if text in items.labels:  # Alone, 2,250 might be read otherwise than it was in the list.
        return items.keys[items.labels.index(text)]
    among_words = isinstance(items.keys[0], str)
    if is_number(text) == among_words:
        kind = "words" if among_words else "numbers"
        raise InputError(f"The items are {kind}, and {quoted(text)} is not one of that kind.")
    if among_words:
        return read_items(f'"{text.strip(chr(34))}"').keys[0]
    numbers = None if is_too_long(text) else read_numbers([text])
    if numbers is None:
        raise InputError(f"{quoted(text)} has too many digits to search for.")
    return numbers.values[0]
