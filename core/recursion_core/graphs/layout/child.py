"""The program that runs Graphviz: one request a line in, one answer a line out, both JSON.

It is started as a script, and ends when its parent closes the pipe or dies.
"""

import faulthandler
import json
import sys
from typing import Any

_POINTS_AN_INCH = 72


def _point(text: str) -> tuple[float, float]:
    x, y = text.removeprefix("e,").split(",")
    return float(x), -float(y)  # Graphviz's y grows upwards.


def _answer(graph: Any, request: dict[str, Any]) -> dict[str, Any]:
    # Graphviz sees only numbers: it rejects some real names, and would read others as markup.
    graph.node_attr.update(shape="box", label="", fixedsize="true")
    graph.edge_attr.update(arrowsize=1.05)
    for number, (width, height) in enumerate(request["sizes"]):
        graph.add_node(number, width=width / _POINTS_AN_INCH, height=height / _POINTS_AN_INCH)
    for needer, needed, span in request["edges"]:
        graph.add_edge(needer, needed, minlen=span)
    graph.layout("dot")
    centres = [_point(graph.get_node(n).attr["pos"]) for n in range(len(request["sizes"]))]
    routes = []
    for needer, needed, _ in request["edges"]:
        tip, *curve = map(_point, graph.get_edge(needer, needed).attr["pos"].split())
        routes.append([*curve, tip])
    graph.close()
    return {"centres": centres, "routes": routes}


def _serve() -> None:
    from pygraphviz import AGraph  # Not in the parent, which imports this module only to find it.

    for line in sys.stdin:
        request = json.loads(line)
        # Graphviz holds the interpreter lock, so only this watchdog in C can end a layout
        # whose parent has died.
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        answer = _answer(AGraph(directed=True, strict=False, **request["settings"]), request)
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
