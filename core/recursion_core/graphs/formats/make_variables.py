"""As much of make's variable expansion as needs no shell, no files and no environment."""

import re
from collections.abc import Callable
from typing import NamedTuple

from recursion_core.graphs.formats.reading import Builder
from recursion_core.words import quoted

UNKNOWN = "\x01"  # Stands where only make could supply the text.
MAX_EXPANSION = 30_000_000  # Characters, over the whole file.

_COST_OF_REFERENCE = 30
_BRACKET = re.compile(r"[(){}]")
_BRACKET_OR_COMMA = re.compile(r"[(){},]")
_FUNCTION = re.compile(r"([a-z-]+)\s+(.*)", re.DOTALL)


class Expansion(NamedTuple):
    text: str
    doubts: tuple[str, ...] = ()  # Worth a warning only if the text ends up in a rule.


class _Variable(NamedTuple):
    text: str
    doubts: tuple[str, ...]
    is_expanded: bool


def substituted(pattern: str, replacement: str, word: str) -> str:
    """`substituted("%.c", "%.o", "a.c")` is `a.o`."""
    prefix, percent, suffix = pattern.partition("%")
    if not percent:
        return replacement if word == pattern else word
    if len(word) >= len(prefix + suffix) and word.startswith(prefix) and word.endswith(suffix):
        return replacement.replace("%", word[len(prefix) : len(word) - len(suffix)], 1)
    return word


def _matches(patterns: str, word: str) -> bool:
    return any(substituted(pattern, "", word) == "" for pattern in patterns.split())


# Each is applied to every word of its last argument.
_WORD_FUNCTIONS: dict[tuple[str, int], Callable[..., str]] = {
    ("patsubst", 3): lambda old, new, word: substituted(old.strip(), new.strip(), word),
    ("subst", 3): lambda old, new, word: word.replace(old, new),
    ("addprefix", 2): lambda prefix, word: prefix + word,
    ("addsuffix", 2): lambda suffix, word: word + suffix,
    ("filter", 2): lambda patterns, word: word if _matches(patterns, word) else "",
    ("filter-out", 2): lambda patterns, word: "" if _matches(patterns, word) else word,
    ("notdir", 1): lambda word: word.rpartition("/")[2],
    ("basename", 1): lambda word: re.sub(r"\.[^./]*$", "", word),
    ("strip", 1): lambda word: word,
}


def split_arguments(text: str) -> list[str]:
    arguments, start, depth = [], 0, 0
    for mark in _BRACKET_OR_COMMA.finditer(text):
        if mark[0] != ",":
            depth += 1 if mark[0] in "({" else -1
        elif depth == 0:
            arguments.append(text[start : mark.start()])
            start = mark.end()
    return [*arguments, text[start:]]


class Variables:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._values: dict[str, _Variable] = {}
        self._overridden: set[str] = set()  # Only another override changes these.
        self._open: list[str] = []  # The variables being expanded.
        self._doubts: dict[str, None] = {}
        self._spent = 0

    def is_set(self, name: str) -> bool:
        return name in self._values and bool(self._values[name].text)

    def assign(self, name: str, operator: str, text: str, overrides: bool) -> None:
        if overrides:
            self._overridden.add(name)
        elif name in self._overridden:
            return
        if operator == "undefine":
            self._values.pop(name, None)
            self._overridden.discard(name)
            return
        old = self._values.get(name)
        if operator == "?=" and old:
            return
        adding = old if operator == "+=" else None
        if operator == "!=":
            new = _Variable(UNKNOWN, (_needs_make(f"{name} != {text}"),), True)
        elif operator.startswith(":") or (adding and adding.is_expanded):
            new = _Variable(*self.expand(text), True)
        else:
            new = _Variable(text, (), False)
        if adding:
            self._spend(len(adding.text) // 100)
            doubts = tuple(dict.fromkeys(adding.doubts + new.doubts))[:10]
            new = _Variable(f"{adding.text} {new.text}".lstrip(), doubts, new.is_expanded)
        self._values[name] = new

    def expand(self, text: str) -> Expansion:
        self._doubts = {}
        return Expansion(self._expanded(text, 0), tuple(self._doubts))

    def _expanded(self, text: str, depth: int) -> str:
        self._builder.check_nesting(depth, "variables")
        self._spend(len(text))
        parts, position = [], 0
        while (dollar := text.find("$", position)) >= 0:
            parts.append(text[position:dollar])
            opener = text[dollar + 1 : dollar + 2]
            if opener in ("(", "{"):
                position = self._closing(text, dollar + 1) + 1
                parts.append(self._reference(text[dollar + 2 : position - 1], depth + 1))
            else:
                position = dollar + 2
                parts.append("$" if opener in ("$", "") else self._value(opener, depth + 1))
        return "".join(parts) + text[position:]

    def _closing(self, text: str, opening: int) -> int:
        pair, depth = ("()" if text[opening] == "(" else "{}"), 0
        for bracket in _BRACKET.finditer(text, opening):
            self._builder.step()
            if bracket[0] in pair:
                depth += 1 if bracket[0] == pair[0] else -1
                if depth == 0:
                    return bracket.start()
                self._builder.check_nesting(depth, "variables")
        raise self._builder.error(f"{quoted(text[opening - 1 :])} is never closed")

    def _reference(self, inside: str, depth: int) -> str:
        if call := _FUNCTION.fullmatch(inside):
            arguments = split_arguments(call[2])
            function = _WORD_FUNCTIONS.get((call[1], len(arguments)))
            *fixed, words = (
                [self._expanded(text, depth) for text in arguments] if function else [""]
            )
            # Word by word, `subst` cannot replace a space.
            if function is None or (call[1] == "subst" and fixed[0].split() != fixed[:1]):
                self._doubts[_needs_make(f"$({inside})")] = None
                return UNKNOWN
            return self._mapped(function, fixed, words)
        name, _, substitution = self._expanded(inside, depth).partition(":")
        old, equals, new = substitution.partition("=")
        if not equals:
            return self._value(name, depth)
        patterns = [old, new] if "%" in old else ["%" + old, "%" + new]
        return self._mapped(substituted, patterns, self._value(name, depth))

    def _mapped(self, function: Callable[..., str], fixed: list[str], words: str) -> str:
        cost = sum(map(len, fixed))
        if any(UNKNOWN in text for text in fixed):
            return UNKNOWN
        results = []
        for word in words.split():
            self._spend(cost * len(word) // 8 + cost)
            results.append(word if UNKNOWN in word else function(*fixed, word))
        return " ".join(filter(None, results))

    def _value(self, name: str, depth: int) -> str:
        variable = self._values.get(name)
        self._spend(len(variable.text) if variable else 0)
        if UNKNOWN in name:
            return UNKNOWN
        if variable is None:
            unset = f"{quoted(f'$({name})')} is not set in this file, so it was read as empty"
            self._doubts[unset] = None
            return ""
        self._doubts.update(dict.fromkeys(variable.doubts))
        if variable.is_expanded:
            return variable.text
        if name in self._open:
            raise self._builder.error(f"the variable {quoted(name)} is defined by itself")
        self._open.append(name)
        text = self._expanded(variable.text, depth)
        self._open.pop()
        return text

    def _spend(self, characters: int) -> None:
        self._builder.step()
        self._spent += characters + _COST_OF_REFERENCE
        if self._spent > MAX_EXPANSION:
            limit = f"the limit of {MAX_EXPANSION:,} characters"
            raise self._builder.error(f"expanding the variables passes {limit}")


def _needs_make(text: str) -> str:
    return f"{quoted(text)} would need make itself, so what it stands for was left out"
