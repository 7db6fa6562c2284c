"""`recursion-lab lessons`: the names and titles of the built-in lessons."""

from argparse import ArgumentParser, Namespace

from recursion_core.lessons.built_in import built_in_titles
from recursion_desktop.commands.console import Console


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(args: Namespace, console: Console) -> int:
    titles = built_in_titles()
    width = max(map(len, titles), default=0)
    console.result(
        [{"name": name, "title": title} for name, title in titles.items()],
        "\n".join(f"{name:<{width}}  {title}" for name, title in titles.items()),
    )
    return 0
