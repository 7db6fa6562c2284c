"""Where to draw a graph's nodes and edges. Needers stand above what they need."""

from recursion_core.graphs.layout.arranging import lay_out, lay_out_bands, lay_out_rows
from recursion_core.graphs.layout.geometry import FONT_SIZE, Box, Layout, Point, Route, drawn_label
from recursion_core.graphs.layout.graphviz import start_graphviz, stop_graphviz
from recursion_core.graphs.layout.pins import Pins

__all__ = [
    "FONT_SIZE",
    "Box",
    "Layout",
    "Pins",
    "Point",
    "Route",
    "drawn_label",
    "lay_out",
    "lay_out_bands",
    "lay_out_rows",
    "start_graphviz",
    "stop_graphviz",
]
