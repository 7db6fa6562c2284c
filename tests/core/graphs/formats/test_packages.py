"""One small project, as each package tool writes it."""

import json

import pytest

from recursion_core.errors import InputError
from recursion_core.graphs.formats import read_text

EDGES = {("shop", "kind@2.0"), ("shop", "num"), ("kind@2.0", "num"), ("num", "kind@1.0")}


def toml(*entries):
    start = '[[package]]\nname = "{}"\nversion = "{}"\n{}\n'
    return "version = 1\n\n" + "\n".join(start.format(*entry) for entry in entries)


def npm(**members):
    return json.dumps({"name": "shop", "version": "1.0", **members}, indent=2)


def entry(version, **needs):
    return {"version": version, "dependencies": needs}


WRITTEN = {
    "npm ls": "shop@1.0 /srv/my shop\n├─┬ kind@2.0\n│ └── num@1.0 deduped\n└─┬ num@1.0 -> ./num\n"
    "  ├── UNMET OPTIONAL DEPENDENCY fast@^4\n  └── kind@npm:other@1.0\n",
    "npm ls, ASCII": "shop@1.0 C:\\shop\n+-- kind@2.0\n| `-- num@1.0 deduped\n`-- num@1.0\n"
    "  `-- kind@1.0\n",
    "cargo tree": "shop v1.0 (/srv/shop)\n├── kind v2.0 (proc-macro)\n│   [build-dependencies]\n"
    "│   └── num v1.0\n│       └── kind v1.0\n[dev-dependencies]\n└── num v1.0 (*)\n",
    "uv tree": "shop v1.0\n|-- kind[x] v2.0\n|   `-- num v1.0 (extra: x)\n|       `-- kind v1.0\n"
    "`-- num v1.0 (group: dev) (*)\n(*) Package tree already displayed\n",
    "pipdeptree": "shop==1.0\n  - kind [required: >=2, installed: 2.0]\n"
    "    - num [required: Any, installed: 1.0]\n  - Num [required: Any, installed: 1.0]\n"
    "    - kind [required: <2,>=1, installed: 1.0]\n",
    "pipdeptree -f": "shop==1.0\n  kind==2.0\n    num==1.0\n  num==1.0\n    kind==1.0\n",
    "pipdeptree -r": "kind==1.0\n└── num==1.0 [requires: kind]\n    ├── shop==1.0 [requires: num]\n"
    "    └── kind==2.0 [requires: num]\n        └── shop==1.0 [requires: kind]\n",
    "mvn": "[INFO] Scanning for projects...\n[WARNING] Old\n[INFO] --- tree (cli) @ shop ---\n"
    "[INFO] g:shop:jar:1.0\n[INFO] +- g:kind:jar:tests:2.0:compile\n"
    "[INFO] |  \\- (g:num:jar:0.9:compile - omitted for conflict with 1.0)\n"
    "[INFO] \\- g:num:jar:1.0:test\n[INFO]    \\- g:kind:jar:1.0:test\n[INFO] BUILD SUCCESS\n",
    "go": "shop kind@v2.0\nshop num@v1.0\nshop go@1.21\nkind@v2.0 num@v1.0\nnum@v1.0 kind@v1.0\n"
    "go@1.21 toolchain@go1.21\n",
    "Cargo.lock": toml(
        ("kind", "1.0", ""),
        ("kind", "2.0", 'dependencies = [\n "num",\n]'),
        ("num", "1.0", 'dependencies = [\n "kind 1.0 (registry+x)",\n]'),
        ("shop", "1.0", 'dependencies = [\n "kind 2.0",\n "num",\n]'),
    ),
    "uv.lock": toml(
        ("kind", "1.0", ""),
        ("kind", "2.0", '[package.optional-dependencies]\nx = [\n  { name = "num" },\n]'),
        ("num", "1.0", 'dependencies = [{ name = "kind", version = "1.0" }]'),
        (
            "shop",
            "1.0",
            'dependencies = [{ name = "kind", version = "2.0" }]\n'
            '[package.dev-dependencies]\ndev = [{ name = "num" }]',
        ),
    ),
    "npm ls --json": npm(
        dependencies={
            "kind": entry("2.0", num=entry("1.0")),
            "num": entry("1.0", kind=entry("1.0"), fast={}),
        }
    ),
    "package-lock 3": npm(
        lockfileVersion=3,
        packages={
            "": {"workspaces": ["libs/*"], "devDependencies": {"kind": "^2"}},
            "node_modules/kind": {"version": "2.0", "peerDependencies": {"num": "*", "no": "*"}},
            "node_modules/num": {"link": True, "resolved": "libs/num"},
            "libs/num": entry("1.0", kind="^1"),
            "libs/num/node_modules/kind": entry("1.0"),
        },
    ),
}


@pytest.mark.parametrize("tool", WRITTEN)
def test_every_tool_gives_the_same_graph(tool):
    reading = read_text(WRITTEN[tool])
    plain = {name: name.removeprefix("g:").replace("@v", "@") for name in reading.graph.nodes}
    assert {(plain[a], plain[b]) for a, b in reading.graph.edges()} == EDGES
    assert (len(plain), reading.warnings) == (4, ())
    from_root = ("shop", "num") if "workspaces" in reading.text else None
    lines = reading.text.lower().split("\n")
    for needer, needs in reading.graph.needs.items():
        for need, line in zip(needs, reading.need_lines[needer], strict=True):
            assert plain[need].partition("@")[0] in lines[line - 1] or (needer, need) == from_root


def test_the_first_kind_of_package_lock_says_what_it_lacks():
    inner = {"requires": {"kind": "^1"}, **entry("1.0", kind=entry("1.0"))}
    installed = {"kind": {"version": "2.0", "requires": {"num": "*"}}, "num": inner}
    reading = read_text(npm(lockfileVersion=1, dependencies=installed))
    assert set(reading.graph.edges()) == EDGES - {("shop", "num")}
    assert "whatever nothing else does" in reading.note


def test_poetry_spells_names_loosely_and_lists_needs_that_it_did_not_lock():
    needs = '[package.dependencies]\nMy_Lib = ">=1"\nabsent = {version = "*", optional = true}'
    reading = read_text(
        toml(("app", "1", needs + '\n[package.extras]\nx = ["z"]'), ("my-lib", 1, ""))
    )
    assert reading.graph.needs == {"app": ("my-lib",), "my-lib": ()}


def test_gradle_names_a_root_by_its_configuration_and_a_constraint_is_no_need():
    reading = read_text(r"""
api - API dependencies for the 'main' feature. (n)
\--- g:web (n)

runtimeClasspath - Runtime classpath of source set 'main'.
+--- g:bom:1.0
|    \--- g:web:1.0 (c)
\--- g:web -> 1.0
     +--- g:bom:1.0 (*)
     \--- g:old:2.0 -> g:new:3.0

(c) - A dependency constraint, not a dependency.
""")
    assert reading.warnings == ()
    assert reading.graph.needs == {
        "api": ("g:web",),
        "runtimeClasspath": ("g:bom", "g:web"),
        "g:web": ("g:bom", "g:new"),
        "g:bom": (),
        "g:new": (),
    }


def test_a_tree_of_plain_names_and_a_line_that_is_no_part_of_it():
    reading = read_text("$ tree\nweb app\n├── ui\n│   └── object code\n└── db\n")
    assert reading.graph.needs["web app"] == ("ui", "db")
    assert reading.graph.needs["ui"] == ("object code",)
    assert [warning.line for warning in reading.warnings] == [1]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("", '# yarn lockfile v1\n\nui@^1:\n  version "1.0"\n', "Yarn"),
        ("", "lockfileVersion: '9.0'\nimporters:\n", "pnpm"),
        ("", "module shop\n\ngo 1.21\n", "Go module"),
        ("", "flask==3.0\nclick>=8\n", "list of packages"),
        ("", "Package Version\n------- -------\nflask   3.0.1\n", "list of packages"),
        ("", '[project]\nname = "shop"\n', "TOML"),
        ("", '<?xml version="1.0"?>\n<graphml/>', "XML"),
        ("", "@startuml\na --> b\n@enduml", "PlantUML"),
        ("tsconfig.json", '{"compilerOptions": {"strict": true}}', "TypeScript"),
        ("", '{"extends": "./tsconfig.base.json", "include": ["src"]}', "TypeScript"),
        ("compose.yml", "services:\n  web:\n    image: x\n", "YAML"),
        ("App.java", "package shop;\nimport ui;\n", "source code"),
        ("mix.lock", "a b\n", "lock file"),
    ],
)
def test_other_kinds_of_file_are_refused_as_such(name, text, kind):
    with pytest.raises(InputError, match=f"this is .*{kind}.*not read as a graph; open"):
        read_text(text, name=name)


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("g.yml", "a: b\nb: c\n", "rules"),
        ("", "1.1 1.2\n1.2 2.1\n", "pairs"),
        ("", "intro 1.1\n1.1 1.2\n", "pairs"),
        ("", "a: b@v1\n", "rules"),
        ("", "X = 1\nY = 2\n", "make"),
        ("", "X=1\n", "make"),
        ("", "| name | needs |\n|--- | ---|\n| a | b |\n", "csv"),
    ],
)
def test_what_only_resembles_them_is_read_as_before(name, text, format):
    assert read_text(text, name=name).format == format


@pytest.mark.parametrize(
    "text",
    [
        "$ uv tree --invert\nResolved 2 packages in 1ms\nnum v1.0\n└── shop v1.0",
        "num v1.0\n└── shop v1.0 (/home/me/shop)",
        "shop v1.0 (C:\\shop)\n└── num v1.0 (C:\\num)",
    ],
)
def test_a_tree_that_shows_its_direction_is_read_that_way(text):
    reading = read_text(text)
    assert (list(reading.graph.edges()), reading.warnings) == ([("shop", "num")], ())


def test_trees_that_end_alike_may_be_inverted():
    [warning] = read_text("num v1.0\n└── shop v1.0\nkind v1.0\n└── shop v1.0").warnings
    assert "end in “shop”; if --invert" in warning.cause


@pytest.mark.parametrize(
    ("text", "kind"),
    [("FROM python\nRUN make", "a Dockerfile"), ("jobs:\n  test:\n    needs: build", "YAML")],
)
def test_a_kind_that_is_not_read_is_known_without_its_ending(text, kind):
    with pytest.raises(InputError, match=f"this is {kind}"):
        read_text(text)


def test_a_workspace_is_needed_if_any_pattern_fits_it():
    root = {"workspaces": ["apps/*", "lib?/x*", "*/tool"]}
    places = {place: {} for place in ("apps/a", "libs/x1", "dev/tool", "other/b")}
    reading = read_text(npm(lockfileVersion=3, packages={"": root, **places}))
    assert reading.graph.needs["shop"] == ("a", "x1", "tool")
