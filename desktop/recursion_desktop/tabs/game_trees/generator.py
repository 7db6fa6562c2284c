"""The row that makes a tree from a depth, a branching and a seed."""

from collections.abc import Callable

from recursion_core.errors import InputError
from recursion_core.games.trees.generating import NUMBERS, OUTCOMES, generate
from recursion_core.games.trees.tree import MOST_LEVELS, Tree
from recursion_core.words import quoted
from recursion_desktop.widgets.controls import Button, Label, Picker
from recursion_desktop.widgets.field import Field
from recursion_desktop.widgets.row import ControlRow

_MOST_BRANCHING = 10
_SEED_DIGITS = 9


def _counts(most: int) -> dict[int, str]:
    return {number: str(number) for number in range(1, most + 1)}


class Generator(ControlRow):
    def __init__(
        self,
        load: Callable[[Tree], None],
        complain: Callable[[InputError], None],
        close: Callable[[], None],
    ) -> None:
        super().__init__()
        self._load, self._complain = load, complain
        self.levels = Picker("Depth {}", _counts(MOST_LEVELS), lambda _: self.make())
        self.branching = Picker("Branching {}", _counts(_MOST_BRANCHING), lambda _: self.make())
        self.values = Picker("{}", {NUMBERS: "±20", OUTCOMES: "9/0/4"}, lambda _: self.make())
        self.seed = Field("Seed", lambda _: self.make(), characters=2, grows=False)
        self.another = Button("+1", lambda: self.make(1), tip="The next seed")
        self.done = Button("Done", close, primary=True)
        self.values.setAccessibleName("Leaves")
        self.levels.set_value(3)
        self.branching.set_value(2)
        self.seed.show_text("1")
        self.add(
            self.levels,
            self.branching,
            self.values,
            Label("Seed"),
            self.seed,
            self.another,
            self.done,
        )

    def make(self, seeds_on: int = 0) -> None:
        try:
            seed = _read_seed(self.seed.text()) + seeds_on
            tree = generate(self.levels.value, self.branching.value, seed, self.values.value)
        except InputError as error:
            self._complain(error)
            return
        if seeds_on:
            self.seed.show_text(str(seed))
        self._load(tree)


def _read_seed(text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) <= _SEED_DIGITS):
        raise InputError(
            f"The seed must be a whole number of at most {_SEED_DIGITS} digits, not {quoted(text)}."
        )
    return int(digits)
