"""Predict's questions, and the one way of making their choices."""

from collections.abc import Hashable, Iterable
from hashlib import sha256

from msgspec import Struct


class Choice(Struct, frozen=True):
    label: str
    spot: Hashable = None  # The key of the place to click on the stage. With none, it is a button.


class Question(Struct, frozen=True):
    prompt: str
    choices: tuple[Choice, ...]
    answer: Choice
    why: str  # A whole sentence that gives the answer and its reason.
    revealed_at: int  # The later step at which the picture shows the answer.
    hides: tuple[str, ...] = ()  # Variables of the running call that would give the answer away.


def multiple_choice(
    prompt: str, answer: Choice, wrong: Iterable[Choice], why: str, revealed_at: int, most: int = 4
) -> Question | None:
    """Give the likeliest mistakes first. None if they all come to the same as the answer.

    The choices are shuffled by the question's own words and step, so a scene always plays the
    same way. Choices that have an order of their own, such as Yes and No, need only a `Question`.
    """
    distinct = {answer.label: answer}
    for choice in wrong:
        if len(distinct) == most:
            break
        distinct.setdefault(choice.label, choice)
    if len(distinct) == 1:
        return None

    def place(choice: Choice) -> bytes:
        return sha256(ascii((revealed_at, prompt, choice.label)).encode()).digest()

    return Question(prompt, tuple(sorted(distinct.values(), key=place)), answer, why, revealed_at)
