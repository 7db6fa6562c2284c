"""What package tools print: indented trees, and the pairs of `go mod graph`."""

import re

from recursion_core.graphs.formats.packages import Package, Packages, python_spelling
from recursion_core.graphs.formats.reading import Builder, Reading
from recursion_core.words import quoted

_LOG = r"(?:\[INFO\] ?)?"
_BARS = r"[ \xa0│|]*+"
_TWIG = r"(?:[├└╰][─┬]++|[+\\`|]-[-+]*+(?=[ \xa0]))[ \xa0]*+"
_BARS_AND_TWIG = rf"(?:[ \xa0│]|\|(?!-))*+{_TWIG}"
# Early pipdeptree draws `  - name [required: …]`, and its --freeze only indents.
TREE_BRANCH = re.compile(
    rf"^{_LOG}{_BARS_AND_TWIG}[^\s|+:-]|^ ++- \S++ \[require[ds]: |^ ++[\w.-]++==\d\S*+$",
    re.MULTILINE,
)
GO_EDGE = re.compile(r"(\S++)[ \t]++(\S+@v\d\S*+|(?:go|toolchain)@\S++)")

_LINE = re.compile(rf"{_LOG}(?:(?P<twig>{_BARS_AND_TWIG}| ++- )|{_BARS}(?:\* )?)(?P<entry>.*)")
_NAME = r"(?P<name>@?\w[\w./-]*+)(?:\[[\w, -]*+\])?"
_PYTHON = (
    re.compile(rf"{_NAME}==(?P<version>\S++)"),
    re.compile(rf"{_NAME} \[required: .*?installed: (?P<version>[^\s,\]]*+)"),
)
_COORDINATES = r"\(?(?P<name>[\w.-]++:[\w.-]++)"
_OTHERS = (
    re.compile(rf"\S++ -> {_COORDINATES}:(?P<version>[\w.-]++)"),  # Gradle used another package.
    # Maven and Gradle, where another version was used than the one asked for, and where not.
    re.compile(rf"{_COORDINATES}.*?(?:omitted for conflict with| ->) (?P<version>[\w.-]++)"),
    re.compile(rf"{_COORDINATES}(?::[a-z][\w-]*+){{0,2}}:(?P<version>\d[\w.-]*+)"),
    re.compile(rf"{_COORDINATES}:[\w-]++:(?P<version>[\w.-]++)"),
    re.compile(rf"UNMET (?:PEER )?DEPENDENCY {_NAME}@(?P<version>)"),
    re.compile(rf"{_NAME}@(?:npm:@?[^@\s]++@)?(?P<version>\S*+)"),
    re.compile(rf"{_NAME} (?:v(?=\d)|(?=\d++\.))(?P<version>\S++)"),
    re.compile(rf'{_NAME} (?:[<>=!~^*]|feature ")(?P<version>)'),
)
_NO_PACKAGE = re.compile(
    r"\[[\w-]*dependencies\]|\(empty\)|UNMET OPTIONAL |\(\*\) |Resolved \d++ packages? in "
    r"|\([cn]\) - |\S+:\S.* \(c\)$"  # Gradle's key, and what only constrains a version.
)
_CONFIGURATION = re.compile(r"[a-z]\w*+(?= - [A-Z])")  # Gradle's root, before its description.
_MARK = re.compile(r" \([*n]\)$")  # Of a repeat, or of what was not resolved.
_INVERTING_COMMAND = re.compile(
    r"\b(?:uv|pip|cargo) tree .{0,200}?(?<= )(?:--invert|--reverse|-i)\b"
)
_UV_OR_CARGO = re.compile(r"^\S++ v\d", re.MULTILINE)
_LOCAL_CRATE = re.compile(r" v\d\S*+ (?:\(proc-macro\) )?\((?:/|[A-Z]:\\)")


def read_tree(builder: Builder) -> Reading:
    packages = Packages(builder)
    lines = builder.text.split("\n")
    path: list[tuple[int, Package]] = []  # From the root down, with the column of each.
    spellings: dict[str, str] = {}
    is_inverted = _is_inverted(lines)
    needers, needs = set(), set()
    for builder.line, line in enumerate(lines, 1):
        builder.step()
        parts = _LINE.match(line)
        assert parts
        entry, column = parts["entry"].strip(), parts.start("entry")
        if not entry or _NO_PACKAGE.match(entry) or _INVERTING_COMMAND.search(entry):
            continue
        package = _package(entry, spellings)
        if not (package or parts["twig"] or _starts_branches(lines, builder.line)):
            if not line.startswith("["):  # Maven's log surrounds its tree.
                builder.warn(f"{quoted(entry)} is no part of the tree, so it was skipped")
            continue
        root = None if parts["twig"] else _CONFIGURATION.match(entry)
        package = package or Package(root[0] if root else _MARK.sub("", entry))
        while path and path[-1][0] >= column:
            path.pop()
        if parts["twig"] and not path:
            builder.warn(f"{quoted(entry)} has no line above it to branch from")
        if not path or " extraneous" in entry:
            packages.add(package)
        elif is_inverted or "[requires: " in entry:  # pipdeptree --reverse
            packages.link(package, path[-1][1])
        else:
            packages.link(path[-1][1], package)
            needers.add(path[-1][1])
            needs.add(package)
        path.append((column, package))
    note = "Read as a tree, in which a line needs those that branch from it; flip an inverted one."
    # Nothing marks what uv inverts, but a project's tree has fewer tops than ends.
    tops, ends = needers - needs, needs - needers
    is_from_uv = _UV_OR_CARGO.search(builder.text) and not _LOCAL_CRATE.search(builder.text)
    if len(tops) > len(ends) > 0 and is_from_uv:
        builder.line, end = 1, quoted(min(ends).name)
        builder.warn(f"several trees end in {end}; if --invert printed them, flip the edges")
    if is_inverted or "[requires: " in builder.text:
        note = "Read as a reversed tree, in which a line is needed by those that branch from it."
    elif ":jar:" in builder.text and "omitted for" not in builder.text:
        note += " Without -Dverbose, Maven prints only one edge to each package."
    return packages.finish("tree", note)


def read_go_graph(builder: Builder) -> Reading:
    packages = Packages(builder)
    lines = map(str.strip, builder.text.split("\n"))
    for builder.line, line in enumerate(lines, 1):
        builder.step()
        if not line or line.startswith("go: "):
            continue
        if not (edge := GO_EDGE.fullmatch(line)):
            raise builder.error(f"{quoted(line)} is not a module and a module@version")
        needer, needed = (Package(*word.split("@", 1)) for word in edge.groups())
        if needed.name not in ("go", "toolchain"):
            packages.link(needer, needed)
        elif needer.name != "go":
            packages.add(needer)
    return packages.finish("go", "Read as go mod graph, in which “a b” means that a needs b.")


def _is_inverted(lines: list[str]) -> bool:
    """Its command was copied with it, or Cargo has put the user's own crates only on branches."""
    local = [line for line in lines if _LOCAL_CRATE.search(line)]
    has_command = any(map(_INVERTING_COMMAND.search, lines[:3]))
    return has_command or (bool(local) and all(map(TREE_BRANCH.match, local)))


def _starts_branches(lines: list[str], number: int) -> bool:
    return number < len(lines) and bool(TREE_BRANCH.match(lines[number]))


def _package(entry: str, spellings: dict[str, str]) -> Package | None:
    for pattern in (*_PYTHON, *_OTHERS):
        if found := pattern.match(entry):
            name = found["name"]
            if pattern in _PYTHON:
                name = spellings.setdefault(python_spelling(name), name)
            return Package(name, found["version"].strip("?"))
    return None
