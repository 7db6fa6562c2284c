"""Files written by other tools, with the results of those tools' own parsers."""

import json
import re
import shutil
import subprocess

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recursion_core.graphs.formats import read_path, read_text


def cyclic_groups(graph):
    theirs = networkx.DiGraph(list(graph.edges()))
    groups = networkx.strongly_connected_components(theirs)
    return sorted(sorted(group) for group in groups if theirs.subgraph(group).number_of_edges())


def test_every_file_gives_its_expected_result(outside_data):
    folder = outside_data / "graphs"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        reading = read_path(folder / name)
        graph = reading.graph
        found = {"nodes": len(graph.nodes), "edges": len(list(graph.edges()))}
        assert found | {"cycles": cyclic_groups(graph)} == expected, name
        assert read_text(reading.text).graph == graph, f"{name}, pasted"


def test_every_case_gives_its_expected_result(outside_data):
    for case in json.loads((outside_data / "graphs" / "cases.json").read_text("utf-8")):
        graph = read_text(case["text"], name=f"case.{case['ending']}").graph
        assert cyclic_groups(graph) == case["cycles"], case["name"]
        if "edges" in case:
            assert list(map(list, graph.edges())) == case["edges"], case["name"]


dot_nodes = st.sampled_from(
    ["a", "b:p", '"c d":p:n', "1.5", '"e" + "f"', "é", '"g\\"\\\\"', "a, h"]
)


def dot_statements(ends):
    chain = st.lists(ends, min_size=1, max_size=3).map(" -> ".join)
    tail = st.sampled_from([";", "\n", " [x=1, y=<<b>z</b>>] ", " /* -> */ ", "; k = v\n"])
    return st.lists(st.builds(str.__add__, chain, tail), max_size=3).map("".join)


dot_ends = st.recursive(
    dot_nodes,
    lambda ends: st.builds(
        "{}{{ {} }}".format, st.sampled_from(["", "subgraph "]), dot_statements(ends)
    ),
    max_leaves=6,
)


@given(dot_statements(dot_ends))
def test_dot_agrees_with_graphviz(statements):
    pygraphviz = pytest.importorskip("pygraphviz")
    text = f"digraph {{ {statements} }}"
    theirs, graph = pygraphviz.AGraph(string=text), read_text(text).graph
    assert graph.nodes == theirs.nodes()
    assert set(graph.edges()) == {(edge[0], edge[1]) for edge in theirs.edges()}


MAKEFILE = """\
SOURCES = src/a.c \\
          src/b.c  # and no more
EARLY := $(SOURCES)
SOURCES += c.s
OBJECTS = $(addprefix out/,$(notdir $(patsubst %.c,%.o,$(filter %.c,$(SOURCES)))))
KIND = SOURCES
.PHONY: all
all lib: $(OBJECTS) $(EARLY:.c=.h) | ./out
\t@echo done: $@
ifneq "$(KIND)" "SOURCES"
all: never
else
all: $(basename $(filter-out %.c,$($(KIND)))) ; true
endif
$(OBJECTS): out/%.o: src/%.c $(subst src,include,$(EARLY:%.c=%.h))
lib: FLAGS += -g
"""


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_a_makefile_agrees_with_make(tmp_path):
    (tmp_path / "Makefile").write_text(MAKEFILE)
    database = subprocess.run(
        ["make", "-pqrR"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    if "GNU Make" not in database:
        pytest.skip("needs GNU make")
    rules = re.findall(r"^(\w[\w/.]*):([^=\n]*)$", database, re.MULTILINE)
    theirs = {(target, need) for target, needs in rules for need in needs.split() if need != "|"}
    reading = read_path(tmp_path / "Makefile")
    assert (set(reading.graph.edges()), reading.warnings) == (theirs, ())
