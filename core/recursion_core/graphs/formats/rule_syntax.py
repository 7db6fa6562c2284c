"""The words of typed rules and arrows, with their places, for reading and for editing."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from recursion_core.progress import Progress, paced
from recursion_core.text_files import LineError

ARROW = r"<-{1,2}>|-{1,2}>|=>|<-{1,2}|[→⟶⇒←↔]|[–—]>"
_QUOTED = r'"(?:[^"\\\n]|\\.)*+"|“[^“”\n]*+”'
# For skipping: without the final `?`, a line of open quotes would be searched again from each.
QUOTED_OR_OPEN = r'"(?:[^"\\\n]|\\.)*+"?|“[^“”\n]*+”?'
_COLON = r'::?(?=[\s"“#;]|\\\n|\Z)|：'
_CONTINUATION = r"\\[^\S\n]*+(?:\n|\Z)"
_TOKEN = re.compile(
    rf"""[^\S\n]*+(?:
        (?P<end>[\n;]|\Z)
      | (?P<continuation>{_CONTINUATION})
      | (?P<comment>\#.*)
      | (?P<quoted>{_QUOTED})
      | (?P<arrow>{ARROW}|-{{2,3}}(?=\s))
      | (?P<colon>{_COLON})
      | (?P<comma>[,，、])
      | (?P<word>(?:\w++|\\[ \#](?=[^\s\#])|(?!{ARROW}|{_COLON}|{_CONTINUATION})[^\s,，、;"“])++)
      | (?P<stray>.)
    )""",
    re.VERBOSE,
)
_LABEL = re.compile(rf"# (?P<name>{_QUOTED}) is shown as (?P<label>{_QUOTED})\s*")
_ESCAPE = re.compile(r'\\(["\\])|\\u\{((?:10|[0-9a-f])?[0-9a-f]{1,4})\}')
_ESCAPED_IN_WORD = re.compile(r"\\([ #])")
_NEVER_BARE = re.compile(rf"""[\s,，、;:："“”\\$%=|`~<>]|{ARROW}|^[-#.\[{{/]|[-–—]$""")
# Bullets, numbers in a list, half a bracket and the like: rarely meant as names.
STRAY_WORD = re.compile(r"[!-/:-@\[-^`{-~•–—]++|\d++[.)]|and|//.*|[\[({].*|[^\[({]*[\])}]")


class Token(NamedTuple):
    kind: str
    text: str  # For a name, the name itself.
    start: int
    end: int


class Statement(NamedTuple):
    line: int
    tokens: list[Token]


def statements(text: str, progress: Progress) -> Iterator[Statement]:
    """Each rule or chain of arrows, and each comment that gives a node a label."""
    line = first_line = 1
    tokens: list[Token] = []
    for match in paced(_TOKEN.finditer(text), progress):
        kind = match.lastgroup or ""
        found = match[kind]
        if kind == "end":
            if tokens:
                yield Statement(first_line, _with_tight_colon(tokens, text))
                tokens = []
            line += found == "\n"
            first_line = line
        elif kind == "continuation":
            line += 1
        elif kind == "comment":
            if label := _LABEL.fullmatch(text, *match.span(kind)):
                parts = [Token(p, _unquoted(label[p]), *label.span(p)) for p in ("name", "label")]
                yield Statement(line, parts)
        elif kind == "stray":
            raise LineError(line, "a quotation mark is never closed")
        else:
            if kind == "quoted":
                found = _unquoted(found)
            elif "\\" in found:
                found = _ESCAPED_IN_WORD.sub(r"\1", found)
            tokens.append(Token(kind, found, *match.span(kind)))


def split_at_links(tokens: list[Token], commas: bool) -> tuple[list[list[Token]], list[Token]]:
    """The groups of names, and the colons and arrows between them."""
    groups: list[list[Token]] = [[]]
    links = []
    previous = ""
    for token in tokens:
        if token.kind in ("arrow", "colon"):
            links.append(token)
            groups.append([])
        elif commas and token.kind == previous == "word":
            start = groups[-1].pop()
            groups[-1].append(Token("word", f"{start.text} {token.text}", start.start, token.end))
        elif token.kind != "comma":
            groups[-1].append(token)
        previous = token.kind
    return groups, links


def spelled(name: str) -> str:
    """A name as it can be typed in any rule."""
    plain = name.isprintable() and unicodedata.is_normalized("NFC", name)
    needs_quotes = _NEVER_BARE.search(name) or STRAY_WORD.fullmatch(name)
    return name if name and plain and not needs_quotes else in_quotes(name)


def in_quotes(name: str) -> str:
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + with_escapes(escaped, "\\u{{{:x}}}") + '"'


def with_escapes(text: str, template: str, special: str = "") -> str:
    """Replaces whatever a text file might not keep by its code point, put into `template`."""
    fragile = not unicodedata.is_normalized("NFC", text)
    return "".join(
        template.format(ord(character))
        if character in special or not character.isprintable() or (fragile and character > "~")
        else character
        for character in text
    )


def character(code: int) -> str:
    """The character that an escape stands for, if there is one."""
    return "\ufffd" if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF else chr(code)


def _unquoted(text: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[1] or character(int(escape[2], 16)), text[1:-1])


def _with_tight_colon(tokens: list[Token], text: str) -> list[Token]:
    """`a:b` is a rule, but in `std::io: core` and `a:b -> c` the colons belong to a name."""
    if any(token.kind in ("arrow", "colon") for token in tokens):
        return tokens
    for index, token in enumerate(tokens):
        if token.kind == "word" and ":" in token.text:
            before, _, after = token.text.partition(":")
            colon = text.index(":", token.start)
            parts = [
                Token("word", before, token.start, colon),
                Token("colon", ":", colon, colon + 1),
                Token("word", after, colon + 1, token.end),
            ]
            return [*tokens[:index], *(part for part in parts if part.text), *tokens[index + 1 :]]
    return tokens
