"""The graphs that ship with the app."""

from recursion_resources import ROOT

EXAMPLES = {
    "web-app": "A web app with a cycle",
    "build": "Building a program",
    "plug-ins": "Plug-ins",
    "diamond": "A diamond",
    "several-cycles": "Several cycles",
    "hidden-member": "A cycle that the stack never holds",
}


def example(name: str) -> str:
    return (ROOT / "examples" / "graphs" / f"{name}.txt").read_text("utf-8")
