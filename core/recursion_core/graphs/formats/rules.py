"""Typed rules (`app: ui core`), arrows (`app -> ui`) and tsort's pairs (`ui app`)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.graphs.formats.rule_syntax import (
    QUOTED_OR_OPEN,
    STRAY_WORD,
    Token,
    split_at_links,
    statements,
)
from recursion_core.progress import Progress
from recursion_core.text_files import LineError
from recursion_core.words import counted, quoted

_COMMA_OR_DISGUISE = re.compile(rf'{QUOTED_OR_OPEN}|(?<![^\s,;:>"])#.*|([,，、])')
_PAIR_WORD = re.compile(r'"([^"]*)"|(\S+)')
_COMMENT = re.compile(r"(?:^|\s)#.*")


class Link(NamedTuple):
    """One rule, or one arrow of a chain: every needer needs every one of `needs`."""

    needers: list[Token]
    needs: list[Token]
    sign: Token

    @property
    def is_directed(self) -> bool:
        return bool(self.sign.text.strip("-"))


class Line(NamedTuple):
    number: int
    tokens: list[Token]
    links: list[Link]  # Empty for a comment that gives a label.


def uses_commas(text: str) -> bool:
    has_comma = any(comma in text for comma in ",，、")
    return has_comma and any(match[1] for match in _COMMA_OR_DISGUISE.finditer(text))


def parse(text: str, progress: Progress) -> Iterator[Line]:
    commas = uses_commas(text)
    for number, tokens in statements(text, progress):
        if tokens[-1].kind == "label":
            yield Line(number, tokens, [])
            continue
        groups, signs = split_at_links(tokens, commas)
        if not signs:
            typed = quoted(text[tokens[0].start : tokens[-1].end])
            raise LineError(number, f"{typed} is neither a rule (a: b c) nor an arrow (a -> b)")
        is_rule = any(sign.kind == "colon" for sign in signs)
        yield Line(number, tokens, (_rule if is_rule else _arrows)(number, groups, signs))


def read_rules(builder: Builder) -> Reading:
    commas = uses_commas(builder.text)
    spaced: dict[str, list[int]] = {}  # Names that hold a space outside quotes, and their lines.
    for number, tokens, links in parse(builder.text, builder.progress):
        builder.line = number
        if not links:
            builder.labels[tokens[0].text] = tokens[1].text
        for link in links:
            _add(link, builder)
            for name in link.needers + link.needs if commas else ():
                if name.kind == "word" and " " in name.text:
                    spaced.setdefault(name.text, []).append(number)
        if doubt := _doubt(links, commas):
            builder.warn(doubt)
    _point_out_missing_commas(builder, spaced)
    builder.point_out_misspellings()
    separator = "commas separate names" if commas else "spaces separate names"
    return builder.finish("rules", f"Read as rules and arrows, in which {separator}.")


def read_pairs(builder: Builder) -> Reading:
    for number, line in enumerate(builder.text.split("\n"), 1):
        builder.line = number
        builder.step()
        names = [inside or bare for inside, bare in _PAIR_WORD.findall(_COMMENT.sub("", line))]
        if len(names) % 2:
            raise builder.error(
                f"{quoted(line.strip())} has {counted(len(names), 'name')}, so it is not "
                "a pair (a b), a rule (a: b c) or an arrow (a -> b)"
            )
        if len(names) > 2:
            pairs = f"{len(names) // 2:,} pairs"
            builder.warn(f"{quoted(line.strip())} has no colon or arrow, so it was read as {pairs}")
        for needed, needer in zip(names[::2], names[1::2], strict=True):
            builder.mention(needed)
            builder.link([needer], [needed] if needed != needer else [])
    return builder.finish("pairs", "Read as tsort pairs, in which “a b” means that b needs a.")


def _point_out_missing_commas(builder: Builder, spaced: dict[str, list[int]]) -> None:
    """`core db` is probably two names if both are nodes, or if one is and the two never recur."""
    for name, lines in spaced.items():
        builder.step()
        are_nodes = [builder.has(word) for word in name.split()]
        if all(are_nodes) or (any(are_nodes) and len(lines) == 1):
            builder.line = lines[0]
            builder.warn(
                f"{quoted(name)} was read as one name, because commas separate the others; "
                "add a comma, or put it in double quotes"
            )


def _doubt(links: list[Link], commas: bool) -> str:
    """How a line was read, if that is probably not how it was meant."""
    for token in (name for link in links for name in link.needers + link.needs):
        if token.kind == "word" and STRAY_WORD.fullmatch(token.text):
            return f"{quoted(token.text)} was read as a name; if it is one, put it in double quotes"
    if commas or not links:
        return ""
    advice = "put double quotes round a name that holds a space"
    if _is_cut(links):
        first, second = quoted(links[0].needs[0].text), quoted(links[1].needers[0].text)
        return f"{first} was read as ending one arrow and {second} as starting the next; {advice}"
    words = [name.text for name in links[0].needers if name.kind == "word"]
    if links[0].sign.kind == "arrow" and len(words) > 1:
        return f"{quoted(' '.join(words))} was read as {len(words)} names; {advice}"
    return ""


def _is_cut(links: list[Link]) -> bool:
    """Whether `a -> b c -> d` was cut in two. Written `a→b c→d`, it is beyond doubt."""
    if len(links) < 2 or links[0].sign.end >= links[0].needs[0].start:
        return False
    return links[0].needs[0] not in links[1].needers + links[1].needs


def _rule(line: int, groups: list[list[Token]], signs: list[Token]) -> list[Link]:
    if len(signs) > 1:
        extra = "a second colon" if all(s.kind == "colon" for s in signs) else "an arrow as well"
        raise LineError(line, f"this rule has {extra}; write one rule or chain of arrows a line")
    if not groups[0]:
        raise LineError(line, "a name is missing before the colon")
    return [Link(groups[0], groups[1], signs[0])]


def _arrows(line: int, groups: list[list[Token]], signs: list[Token]) -> list[Link]:
    links = []
    for index, sign in enumerate(signs):
        left, right = groups[index], groups[index + 1]
        if not left or not right:
            side = "after" if left else "before"
            raise LineError(line, f"a name is missing {side} {quoted(sign.text)}")
        # In `a→b c→d` the two names in the middle belong to different arrows.
        if index > 0 and len(left) == 2:
            left = left[1:]
        if index + 1 < len(signs) and len(right) == 2:
            right = right[:1]
        backwards = sign.text[0] in "<←" and sign.text[-1] != ">"
        links.append(Link(right, left, sign) if backwards else Link(left, right, sign))
        if sign.text == "↔" or sign.text[0] + sign.text[-1] == "<>":
            links.append(Link(right, left, sign))
    return links


def _add(link: Link, builder: Builder) -> None:
    needers, needs = [name.text for name in link.needers], [name.text for name in link.needs]
    if link.is_directed:
        builder.link(needers, needs)
    else:
        builder.link(needers + needs, [])
        builder.warn_undirected(needers[0], needs[0])
