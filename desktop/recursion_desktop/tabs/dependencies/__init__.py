"""The Dependencies tab."""

from recursion_core.graphs.layout import start_graphviz

start_graphviz()  # Its process gets ready while the rest of this folder is being imported.
