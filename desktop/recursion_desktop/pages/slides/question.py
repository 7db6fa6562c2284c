"""A question of the lecturer's own: asked, voted on, and revealed."""

import math
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from recursion_desktop.drawing.canvas import Align, Canvas, inset
from recursion_desktop.pages.slides.frame import Frame
from recursion_desktop.pages.slides.prose import Prose, largest_size
from recursion_desktop.pages.slides.typesetting import paint_callout

Votes = tuple[tuple[int, ...], ...]  # For each round, the hands for each choice.
ROUNDS = ("First vote", "After discussion")
LETTERS = ascii_uppercase

_LARGEST = 44
_REASON = 0.84  # Its size, as a part of the prompt's.
_BARS_SHARE = 0.5  # Of a choice's card.


class QuestionWords(Struct, frozen=True):
    prompt: Prose
    choices: tuple[Prose, ...]
    answer: int | None  # Among the choices, from 0.
    reason: Prose  # With no choices, it begins with the answer.


class _Places(NamedTuple):
    prompt: QRectF
    cards: list[QRectF]
    reason: QRectF
    fits: bool


class QuestionPage(Struct, frozen=True):
    """Each choice is a spot, whose key is its place from 0."""

    frame: Frame
    words: QuestionWords
    revealed: bool = False
    votes: Votes = ()
    guess: int | None = None  # The choice that was clicked.

    @property
    def description(self) -> str:
        return self.frame.describe(*self._sentences())

    def _sentences(self) -> Iterator[str]:
        words = self.words
        yield words.prompt.plain()
        yield from (f"{LETTERS[i]}. {choice.plain()}" for i, choice in enumerate(words.choices))
        for name, hands in zip(ROUNDS, self.votes, strict=False):
            yield f"{name}: {', '.join(f'{LETTERS[i]} {n}' for i, n in enumerate(hands))}."
        if self.revealed:
            letter = "" if words.answer is None else f"{LETTERS[words.answer]}. "
            yield f"Answer: {letter}{words.reason.plain()}".strip()

    def text_size(self, page: QRectF) -> int:
        return self._arranged(self.frame.body(page))[0]

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        with self.frame.painted(canvas, rect) as body:
            size, places = self._arranged(body)
            self.words.prompt.paint(canvas, places.prompt, size)
            for index, card in enumerate(places.cards):
                self._paint_choice(canvas, card, index, size)
            if len(self.votes) > 1:
                self._paint_legend(canvas, places.cards[0], size)
            if self.revealed and self.words.reason:
                paint_callout(canvas, places.reason, canvas.theme.done)
                self.words.reason.paint(
                    canvas, _reason_room(places.reason, size), int(size * _REASON)
                )

    # Where things go. The reason's room is kept from the start, so that nothing moves.

    def _arranged(self, body: QRectF) -> tuple[int, _Places]:
        """The largest text that fits, and the first arrangement in which it does."""
        count = len(self.words.choices)
        ways = [(1, False)]
        # Bars are compared down one column, and an upright page has room for no more.
        if count and not self.votes and body.width() > body.height():
            ways.insert(count < 4, (2 if count % 2 == 0 else count, False))
            ways += [(count, False)] if count <= 4 else []
        ways += [(1, True)] if count else []

        def best(size: int) -> _Places:
            tried = (self._places(body, size, *way) for way in ways)
            return next((each for each in tried if each.fits), self._places(body, size, 1, False))

        size = largest_size(_LARGEST, lambda size: best(size).fits)
        return size, best(size)

    def _places(self, body: QRectF, size: int, across: int, beside: bool) -> _Places:
        """The choices are in rows of `across`, under the prompt or `beside` it."""
        words, gap = self.words, size * 0.4
        width = (body.width() - 2 * gap) / 2 if beside else body.width()
        card = QRectF(0, 0, (width - gap * (across - 1)) / across, 0)
        prompt = words.prompt.column(size, width)
        labels = [c.column(size, self._label_room(card, size).width()) for c in words.choices]
        reason = words.reason.column(int(size * _REASON), _reason_room(body, size).width())

        pitch = max((label.height for label in labels), default=0) + size * 0.5 + gap
        legend = size * 0.8 if len(self.votes) > 1 else 0
        cards = math.ceil(len(labels) / across) * pitch + legend
        asking = max(prompt.height + gap, cards) if beside else prompt.height + 2 * gap + cards
        telling = reason.height + size * 0.7 if words.reason else 0
        spare = body.height() - asking - gap - telling
        top = body.top() + max(0, spare) * 0.25
        first = QPointF(
            body.right() - width, top + legend + (0 if beside else prompt.height + 2 * gap)
        )
        card.setHeight(pitch - gap)
        steps = (
            QPointF(i % across * (card.width() + gap), i // across * pitch)
            for i in range(len(labels))
        )
        is_narrow = all(c.used_width <= c.width + 1 for c in (prompt, reason, *labels))
        return _Places(
            QRectF(body.left(), top, width, prompt.height + 1),
            [card.translated(first + step) for step in steps],
            QRectF(body.left(), top + asking + gap, body.width(), telling + 1),
            spare >= 0 and is_narrow and (across < 3 or pitch < 3 * size),
        )

    def _label_room(self, card: QRectF, size: int) -> QRectF:
        bars = card.width() * _BARS_SHARE if self.votes else 0
        return QRectF(
            card.left() + 1.9 * size, card.top(), card.width() - 3.3 * size - bars, card.height()
        )

    # Painting

    def _paint_choice(self, canvas: Canvas, card: QRectF, index: int, size: int) -> None:
        theme, choice = canvas.theme, self.words.choices[index]
        is_marked = self.revealed and self.words.answer is not None
        is_right = is_marked and index == self.words.answer
        is_wrong = is_marked and index == self.guess and not is_right
        colour = theme.finished if is_marked else theme.active
        if is_right or is_wrong:
            colour = theme.done if is_right else theme.conflict
            canvas.box(card, theme.tint(colour), colour, 4, radius=12)
            at = QPointF(card.right() - 0.8 * size, card.center().y())
            canvas.text("✓" if is_right else "✗", at, size, colour, bold=True)
        else:
            canvas.box(card, theme.card, theme.border if is_marked else theme.line, 2, radius=12)
        badge = QPointF(card.left() + 0.95 * size, card.center().y())
        canvas.disc(badge, 0.58 * size, colour)
        canvas.text(LETTERS[index], badge, size * 0.72, theme.card, bold=True)
        ink = theme.finished if is_marked and not is_right else theme.text
        choice.paint(canvas, self._label_room(card, size), size, ink)
        if self.votes:
            self._paint_bars(canvas, card, index, size)
        canvas.spot(card, index, f"{LETTERS[index]}. {choice.plain()}")

    def _paint_bars(self, canvas: Canvas, card: QRectF, index: int, size: int) -> None:
        """Shares, not counts, since fewer hands may go up in one round than in the other."""
        left = self._label_room(card, size).right() + 0.2 * size
        height = size * (0.9 if len(self.votes) == 1 else 0.74)
        longest = card.right() - left - 1.5 * size - 5.2 * height
        most = max(max(hands) / sum(hands) for hands in self.votes)
        for place, hands in enumerate(self.votes):
            share, top = (
                hands[index] / sum(hands),
                card.center().y() + (place - len(self.votes) / 2) * height,
            )
            bar = inset(QRectF(left, top, max(3, longest * share / most), height), 0, height * 0.1)
            self._paint_bar(canvas, bar, place)
            at = QPointF(bar.right() + 10, bar.center().y())
            label = f"{hands[index]} · {share:.0%}"
            canvas.text(
                label, at, height * 0.88, bold=place == len(self.votes) - 1, align=Align.LEFT
            )

    def _paint_bar(self, canvas: Canvas, bar: QRectF, place: int) -> None:
        """The latest round is solid, and the one before is hollow."""
        theme, is_latest = canvas.theme, place == len(self.votes) - 1
        fill = theme.active if is_latest else theme.tint(theme.active, 0.18)
        canvas.box(bar, fill, theme.active, 1.5, radius=3)

    def _paint_legend(self, canvas: Canvas, first: QRectF, size: int) -> None:
        at = QPointF(first.right(), first.top() - 0.6 * size)
        for place, name in reversed(list(enumerate(ROUNDS))):
            at -= QPointF(canvas.text(name, at, size * 0.62, align=Align.RIGHT) + size, 0)
            self._paint_bar(canvas, QRectF(at.x(), at.y() - size / 4, size * 0.75, size / 2), place)
            at -= QPointF(0.7 * size, 0)


def _reason_room(rect: QRectF, size: int) -> QRectF:
    return inset(rect, 0.8 * size, 0)
