"""Generated packages are really imported, and the reader must agree with what Python did."""

import json
import random
import subprocess
import sys

from recursion_core.graphs.formats import read_path
from recursion_core.graphs.model.cycles import analyse

MODULES = ["m", "n", "p", "p.a", "p.b", "p.q", "p.q.c", "p.q.d", "p.space.e", "r", "r.f"]
PACKAGES = {"p", "p.q", "r"}
GUARDS = [
    *["if True:"] * 5,
    "class C:",
    "if __name__ != '__main__':",
    "if __name__ == '__main__':",
    "def f():",
    "from typing import TYPE_CHECKING as TC\nif TC:",
]

# Imports each module afresh. It notes which module starts which, and the stack whenever one is
# asked for while still initialising. Passing through one's own packages is not asking for them.
WATCHER = """
import builtins, json, sys, typing
modules, folders = json.load(sys.stdin)
real_import = builtins.__import__

def begin(name):
    if stack:
        started.add((stack[-1], name))
    stack.append(name)

def watched(name, globals=None, locals=None, fromlist=(), level=0):
    try:
        return real_import(name, globals, locals, fromlist, level)
    finally:
        if globals and globals["__name__"] in modules:
            whole = globals["__package__"].rsplit(".", level - 1)[0] if level else ""
            whole = ".".join(filter(None, [whole, name, *(fromlist or ())]))
            whole = whole.removesuffix(".VALUE")
            for other in stack:
                is_own = (stack[-1] + ".").startswith(other + ".")
                if other == whole or (whole.startswith(other + ".") and not is_own):
                    rings.append(stack[stack.index(other):])

builtins.begin, builtins.end, builtins.__import__ = begin, lambda: stack.pop(), watched
results = []
for folder in folders:
    sys.path[0], started, rings = folder, set(), []
    for entry in modules:
        stack = []
        for name in [*modules, "p.space"]:
            sys.modules.pop(name, None)
        real_import(entry)
    results.append([sorted(started), rings])
print(json.dumps(results))
"""


def an_import(chance, module):
    target = chance.choice([other for other in MODULES if other != module])
    parent, _, last = target.rpartition(".")
    forms = [f"import {target}", f"from {target} import VALUE"]
    if parent:
        forms += [f"from {parent} import {last}", f"import {parent}.not_built"]
    home = module if module in PACKAGES else module.rpartition(".")[0]
    if home and parent == home:
        forms += [f"from . import {last}", f"from .{last} import VALUE"]
    elif parent and parent == home.rpartition(".")[0]:
        forms += [f"from .. import {last}", f"from ..{last} import VALUE"]
    line = chance.choice(forms)
    return f"{chance.choice(GUARDS)}\n  try: {line}\n  except ModuleNotFoundError: pass\n"


def generate(folder, seed):
    chance = random.Random(seed)
    for module in MODULES:
        path = folder / (module.replace(".", "/") + "/__init__" * (module in PACKAGES) + ".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        imports = "".join(an_import(chance, module) for _ in range(chance.choice([0, 1, 1, 2])))
        path.write_text(f"begin(__name__)\nVALUE = 1\n{imports}end()\n")
    return folder


def test_cycles_are_those_that_the_interpreter_meets(tmp_path):
    folders = [generate(tmp_path / str(seed), seed) for seed in range(120)]
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", WATCHER],
        input=json.dumps([MODULES, list(map(str, folders))]),
        text=True,
    )
    cyclic = 0
    for folder, (started, rings) in zip(folders, json.loads(output), strict=True):
        graph = read_path(folder).graph
        assert set(map(tuple, started)) <= set(graph.edges()), folder
        groups = [set(group.members) for group in analyse(graph).cycles]
        assert all(any(set(ring) <= group for group in groups) for ring in rings), folder
        assert all(any(set(ring) <= group for ring in rings) for group in groups), folder
        cyclic += bool(groups)
    assert 20 < cyclic < len(folders) - 20
