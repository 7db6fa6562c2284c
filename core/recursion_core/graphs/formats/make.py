"""Makefiles and compilers' dependency files. Recipes are skipped and nothing is run."""

import re
from collections.abc import Iterator

from msgspec import Struct

from recursion_core.graphs.formats.make_variables import (
    UNKNOWN,
    Variables,
    split_arguments,
    substituted,
)
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.words import quoted

_MODIFIERS = r"(?:(?:export|override|private)\s++)*+"
_VARIABLE = r"(?:\$[({][^(){}]*+[)}]|[^\s:=+?!]|[+?!](?!=))++"
_OPERATOR = r":{1,3}=|[+?!]?="
MAKE_ASSIGNMENT = re.compile(rf"{_MODIFIERS}({_VARIABLE})\s*+({_OPERATOR})\s*+(.*)")
_COMMENT = re.compile(r"(?<!\\)#.*")
_DEFINE = re.compile(rf"{_MODIFIERS}define\s++({_VARIABLE})\s*+({_OPERATOR})?")
_UNDEFINE = re.compile(rf"{_MODIFIERS}undefine\s++([^:=\s]++)")
_OVERRIDE = re.compile(r"(?:(?:export|private)\s++)*+override\s")
_CONDITION = re.compile(r"(ifn?eq|ifn?def)(?=[\s(])\s*(.*)")
_ELSE = re.compile(r"else(?:\s+(.*))?")
_INCLUDE = re.compile(r"(?:[-s]?include|-?load)\s+[^:\s].*")
_HARMLESS = re.compile(r"(?:export|unexport|vpath)(?:\s+[^:\s].*)?")
_TWO_STRINGS = re.compile(r"""(["'])(.*?)\1\s+(["'])(.*)\3""")
# The colon of C:\src or C:/src is not a rule's.
_COLON = re.compile(r"(?<!\\)(?!(?<=^[A-Za-z]):[\\/]|(?<=\s[A-Za-z]):[\\/])&?::?")
_MARK = re.compile(r"\$[({]|[)};:]")
_WORD = re.compile(r"(?:\\[ #:]|[^\s|])+")
_SPECIAL_TARGET = re.compile(r"\.[A-Z_]{4,}")
_ARCHIVE = re.compile(r"(?<!\S)([^\s()$]{1,200}+)\(([^()]*+)\)")
_SUFFIXES = re.compile(r"(\.[^./]++)(\.[^./]++)?")
_USUAL_SUFFIXES = (
    ".out .a .ln .o .c .cc .C .cpp .cxx .p .f .F .m .r .y .l .ym .yl .s .S .mod .sym .def .h "
    ".info .dvi .tex .texinfo .texi .txinfo .w .ch .web .sh .elc .el .obj .ps .pdf"
)


class _Conditional(Struct):
    line: int
    active: bool
    settled: bool  # A branch has been taken, or the whole conditional is being skipped.


def read_make(builder: Builder) -> Reading:
    _Makefile(builder).read()
    builder.point_out_misspellings()
    return builder.finish("make", "Read as a Makefile, without its recipes; nothing was run.")


class _Makefile:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._variables = Variables(builder)
        self._lines = self._logical_lines()
        self._conditionals: list[_Conditional] = []
        self._in_rule = False
        self._suffixes = set(_USUAL_SUFFIXES.split())
        self._dotted: dict[str, int] = {}  # Targets such as .java.class, and their lines.

    def read(self) -> None:
        for whole in self._lines:
            line = _COMMENT.sub("", whole).strip()
            if not line or (self._in_rule and whole.startswith("\t")):
                continue
            if define := _DEFINE.match(line):
                self._read_definition(define)
            elif not self._read_conditional(line) and self._is_active():
                self._read_line(line, indented=whole[0].isspace())
        if self._conditionals:
            self._builder.line = self._conditionals[-1].line
            raise self._builder.error("this conditional has no endif")
        # Only now, since .SUFFIXES may come after the rules that it explains.
        for target, number in self._dotted.items():
            self._builder.line = number
            if all("." + suffix in self._suffixes for suffix in target.split(".")[1:]):
                self._leave_out("suffix", target)
                continue
            self._builder.declare(target)
            if target.count(".") == 2:
                self._builder.warn(f"{quoted(target)} was read as a file, as .SUFFIXES lacks it")

    def _leave_out(self, kind: str, target: str) -> None:
        rule = f"the {kind} rule for {quoted(target)}"
        self._builder.warn(f"{rule} would need make itself, so it was left out")

    def _logical_lines(self) -> Iterator[str]:
        parts: list[str] = []
        for number, line in enumerate([*self._builder.text.split("\n"), ""], 1):
            self._builder.step()
            if not parts:
                self._builder.line = number
            line = line.rstrip()
            continued = (len(line) - len(line.rstrip("\\"))) % 2
            parts.append(line[:-1] if continued else line)
            if not continued:
                yield " ".join(parts)
                parts = []

    def _is_active(self) -> bool:
        return not self._conditionals or self._conditionals[-1].active

    def _read_line(self, line: str, indented: bool) -> None:
        if assignment := MAKE_ASSIGNMENT.fullmatch(line):
            name, operator, value = assignment.groups()
            self._assign(line, name, operator, value)
        elif undefine := _UNDEFINE.fullmatch(line):
            self._assign(line, undefine[1], "undefine", "")
        elif _INCLUDE.fullmatch(line):
            self._builder.warn(f"{quoted(line)} would need make itself, so it was not followed")
        elif _HARMLESS.fullmatch(line):
            pass
        elif indented and self._in_rule and not re.match(r"[^\s:]+(?: [^\s:]+)* ?:(?:\s|$)", line):
            self._builder.warn("this line was skipped as a recipe, though make wants a tab there")
        else:
            self._read_rule(line)

    def _assign(self, line: str, name: str, operator: str, value: str) -> None:
        name = self._variables.expand(name).text
        self._variables.assign(name, operator, value, overrides=bool(_OVERRIDE.match(line)))
        self._in_rule = False

    def _read_definition(self, define: re.Match[str]) -> None:
        name, operator = define.groups("=")
        start, depth = self._builder.line, 1
        body: list[str] = []
        for line in self._lines:
            depth += bool(_DEFINE.match(line.strip())) - (line.split()[:1] == ["endef"])
            if depth == 0:
                if self._is_active():
                    value = "".join(body) if len(body) < 2 else "$(call lines)"
                    self._assign(define[0], name, operator, value)
                return
            body.append(line)
        self._builder.line = start
        raise self._builder.error(f"the definition of {quoted(name)} has no endef")

    def _read_conditional(self, line: str) -> bool:
        otherwise = _ELSE.fullmatch(line)
        if _CONDITION.fullmatch(line):
            skipped = not self._is_active()
            holds = not skipped and self._holds(line)
            self._conditionals.append(_Conditional(self._builder.line, holds, holds or skipped))
            self._builder.check_nesting(len(self._conditionals), "conditionals")
        elif not otherwise and line != "endif":
            return False
        elif not self._conditionals:
            raise self._builder.error(f"{quoted(line)} belongs to no conditional")
        elif otherwise:
            current = self._conditionals[-1]
            current.active = not current.settled and (not otherwise[1] or self._holds(otherwise[1]))
            current.settled |= current.active
        else:
            self._conditionals.pop()
        return True

    def _holds(self, line: str) -> bool:
        condition = _CONDITION.fullmatch(line)
        if not condition:
            raise self._builder.error(f"{quoted(line)} is not a condition")
        keyword, rest = condition.groups()
        if keyword.endswith("def"):
            answer = self._variables.is_set(self._variables.expand(rest).text)
            doubtful = not answer
        else:
            strings = _TWO_STRINGS.fullmatch(rest[:1000])
            sides = strings.group(2, 4) if strings else split_arguments(rest[1:-1])
            if len(sides) != 2:
                raise self._builder.error(f"{quoted(line)} does not compare two things")
            left, right = map(self._variables.expand, sides)
            answer = left.text.strip() == right.text.strip()
            doubtful = bool(left.doubts or right.doubts)
        holds = answer != keyword.startswith("ifn")
        if doubtful:
            taken = "true" if holds else "false"
            self._builder.warn(f"{quoted(line)} would need make itself, and was taken as {taken}")
        return holds

    def _read_rule(self, line: str) -> None:
        head, sets_variable = _without_recipe(line)
        self._in_rule = True
        if sets_variable:
            return
        text, doubts = self._variables.expand(head) if "$" in head else (head, ())
        parts = [_words(part) for part in _COLON.split(text)]
        if parts[0] == [".SUFFIXES"] and len(parts) == 2:
            self._suffixes.update(parts[1])
        if parts[0] and all(_SPECIAL_TARGET.fullmatch(target) for target in parts[0]):
            return
        for doubt in doubts:
            self._builder.warn(doubt)
        if len(parts) == 1 and parts[0] and UNKNOWN not in text:
            raise self._builder.error(f"{quoted(line)} is neither a rule nor a variable's value")
        if len(parts) > 3 or (len(parts) == 3 and "%" not in "".join(parts[1])):
            raise self._builder.error("this rule has a second colon")
        if len(parts) > 1:
            self._add_rule(*parts)

    def _add_rule(self, targets: list[str], *rest: list[str]) -> None:
        needs = [name for name in rest[-1] if name != ".WAIT"]
        if not needs:
            self._dotted |= {n: self._builder.line for n in targets if _SUFFIXES.fullmatch(n)}
            targets = [name for name in targets if name not in self._dotted]
        if any("%" in name for name in targets):
            self._leave_out("pattern", targets[0])
        elif any("$" in name and re.search(r"\$[({@*<^]", name) for name in needs):
            self._builder.warn("a second expansion would need make itself, so it was left out")
            self._builder.link(targets, [])
        elif len(rest) == 2:
            for target in targets:
                stems = [substituted(rest[0][0], n, target) if "%" in n else n for n in needs]
                self._builder.link([target], stems)
        elif targets:
            if wild := next((name for name in targets + needs if "*" in name), None):
                self._builder.warn(f"{quoted(wild)} would need make itself, and was kept as a name")
            self._builder.link(targets, needs)


def _without_recipe(line: str) -> tuple[str, bool]:
    """A rule up to its semicolon, and whether it only sets a variable for its targets."""
    depth, colon_seen = 0, False
    for mark in _MARK.finditer(line):
        if mark[0] in ")}":
            depth = max(depth - 1, 0)
        elif mark[0] not in ";:":
            depth += 1
        elif depth == 0 and mark[0] == ";":
            return line[: mark.start()], False
        elif depth == 0 and not colon_seen:
            colon_seen = True
            if MAKE_ASSIGNMENT.fullmatch(line[mark.end() :].lstrip(": \t")):
                return line, True
    return line, False


def _words(text: str) -> list[str]:
    if "(" in text:  # lib.a(x.o y.o) is short for lib.a(x.o) lib.a(y.o).
        text = _ARCHIVE.sub(lambda a: " ".join(f"{a[1]}({m})" for m in a[2].split()) or a[0], text)
    words = _WORD.findall(text)
    if "\\" in text:
        words = [re.sub(r"\\([ #:])", r"\1", word) for word in words]
    return [word.removeprefix("./") or word for word in words if UNKNOWN not in word]
