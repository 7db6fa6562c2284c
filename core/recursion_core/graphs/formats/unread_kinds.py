"""Files of kinds that are not read, which could otherwise pass for rules or pairs."""

import re
from pathlib import PurePath

from recursion_core.text_files import LineError

_NPM = "open package-lock.json, or what npm ls --all prints"
_PYTHON = "open uv.lock or poetry.lock, or what pipdeptree prints"
_ANY = "open a lock file, the tree that a package tool prints, or a graph in another format"
_VERSIONED = r"[A-Za-z@][\w.@/\[\],-]*+(?: *+[=~><]=| ++v?(?=\d++\.\d)) *+\d.*+"
# What it is, how its text gives it away, and what to open instead.
_BY_CONTENT = (
    ("a Yarn lock file", r"^# yarn lockfile|^__metadata:$", _NPM),
    ("a pnpm lock file", r"^lockfileVersion: ", _NPM),
    ("a Bundler lock file", r"^(?:GEM|GIT|PATH)\n +remote: ", _ANY),
    ("a Pipenv lock file", r'^ *+"pipfile-spec": ', _PYTHON),
    ("a Composer lock file", r'^ *+"content-hash": ', _ANY),
    ("a TypeScript configuration", r'"compilerOptions" *+:|"extends": ?"[^"]*tsconfig', _NPM),
    ("what cargo metadata prints", r'"workspace_members": ?\[', "open Cargo.lock"),
    ("a Go module file", r"^module \S++\n++go \d|^\S++ v\S++ h1:", "open what go mod graph prints"),
    ("a Maven project", r"<modelVersion>", "open what mvn dependency:tree prints"),
    ("a Maven log with no tree", r"^\[INFO\] ", "open what mvn dependency:tree prints"),
    ("XML or HTML", r"\A\s*+<(?:[?!]|\w++[^<>\n]*+>\s*+<)", _ANY),
    ("a PlantUML diagram", r"\A\s*+@startuml", _ANY),
    ("a Dockerfile", r"^FROM \S.*+\n++(?:#.*+\n++)*+(?:RUN|COPY|WORKDIR|ENV|ARG|CMD|LABEL) ", _ANY),
    ("YAML", r"^[\w-]++:\n++( ++)[\w-]++:\n(?:\1 ++[\w-]++:|\1 *+- )", _ANY),
    ("a TOML or INI file", r"^\[\[?[\w. -]++\]\]?\n++[\w.-]++ *+=", _ANY),
    (
        "a list of packages with their versions",
        rf"\A(?:Package ++Version.*+\n[- ]++\n)?(?:\s++|#.*+|{_VERSIONED})++\Z",
        _PYTHON,
    ),
)
_BY_ENDING = {
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".toml", ".ini", ".cfg"), "a TOML or INI file"),
    **dict.fromkeys((".xml", ".graphml", ".gexf", ".html", ".svg"), "XML or HTML"),
    **dict.fromkeys((".js", ".ts", ".java", ".c", ".cpp", ".h", ".rs", ".go"), "source code"),
    **{".gml": "GML", ".net": "a Pajek network", ".gradle": "a Gradle script", ".rtf": "rich text"},
    **{".lock": "another tool's lock file", ".mod": "a Go module file"},
}


def refuse_unread_kind(sample: str, path: PurePath, could_be_typed: bool) -> None:
    """`could_be_typed` says that every line is a rule or an arrow, which outweighs the ending."""
    has_words = bool(re.search(r"^[ \t]*+[^#\s]", sample, re.MULTILINE))
    for kind, pattern, advice in _BY_CONTENT if has_words else ():
        if re.search(pattern, sample, re.MULTILINE):
            raise LineError(1, f"this is {kind}, which is not read as a graph; {advice}")
    if path.suffix in _BY_ENDING and not could_be_typed:
        raise LineError(
            1, f"this is {_BY_ENDING[path.suffix]}, which is not read as a graph; {_ANY}"
        )
