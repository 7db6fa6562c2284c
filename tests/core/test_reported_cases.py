"""Small inputs of the kinds that have tripped other tools, with their right answers."""

import json

import networkx

from recursion_core.graphs.formats import read_path
from recursion_core.items.reading import read_items
from recursion_core.text_files import read_file


def cases(outside_data, for_sorting):
    folder = outside_data / "reported"
    found = [
        (folder / case["file"], case)
        for case in json.loads((folder / "cases.json").read_text("utf-8"))
        if (folder / case["file"]).is_file()
        and bool({"sorted", "items"} & set(case)) == for_sorting
    ]
    assert found
    return found


def test_graphs(outside_data):
    for path, case in cases(outside_data, for_sorting=False):
        reading = read_path(path)
        said = " ".join(map(str, reading.warnings))
        edges = list(reading.graph.edges())
        if case.get("loose"):  # Maven's names start with their group.
            edges = [tuple(name.rpartition(":")[2] for name in edge) for edge in edges]
        graph = networkx.DiGraph(edges)
        groups = networkx.strongly_connected_components(graph)
        found = {
            "edges": sorted(map(list, edges)),
            "cycles": sorted(sorted(group) for group in groups if graph.subgraph(group).edges),
            "nodes": len(reading.graph.nodes),
        }
        is_right = all(
            found[key] == (case[key] if key == "nodes" else sorted(case[key]))
            for key in found.keys() & case.keys()
        )
        assert is_right or ("or_says" in case and case["or_says"] in said), path.name
        assert case.get("says", "") in said, path.name


def test_lists_to_sort(outside_data):
    for path, case in cases(outside_data, for_sorting=True):
        items = read_items(read_file(path))
        if "items" in case:
            assert len(items.keys) == case["items"], path.name
        else:
            keys, labels = zip(*sorted(zip(items.keys, items.labels, strict=True)), strict=True)
            assert case["sorted"] in (list(keys), list(labels)), path.name
