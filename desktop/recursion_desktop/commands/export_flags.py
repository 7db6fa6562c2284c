"""The flags that pick an export's format and options, for `export` and for `trace --to`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from typing import Any

from recursion_core.errors import InputError

# The `flag` of each format that has one, with its help.
_FORMAT_FLAGS = {
    "--handout": "at most eight pages of text, pictures, code and takeaways",
    "--worksheet": "tasks to work on paper",
    "--answers": "the worksheet's answer key",
    "--picture": "a slide's last picture, as a cropped PDF",
}

# Each field of `Options` that has a flag, with what argparse needs to know of it.
_OPTION_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "notes": ("--no-notes", {"action": "store_false", "help": "leave your notes out"}),
    "paper": (
        "--paper",
        {"choices": ("a4", "letter"), "type": str.lower, "help": "a4 if not given"},
    ),
    "tasks": ("--tasks", {"metavar": "LIST", "help": "such as 1,3-5 or bug,calls or all"}),
    "versions": ("--versions", {"type": int, "metavar": "N", "help": "variants of the worksheet"}),
    "seed": (
        "--seed",
        {"type": int, "metavar": "N", "help": "another number gives other variants"},
    ),
}


def add_export_flags(parser: ArgumentParser) -> None:
    one_of = parser.add_mutually_exclusive_group()
    for flag, text in _FORMAT_FLAGS.items():
        one_of.add_argument(flag, dest="flag", action="store_const", const=flag, help=text)
    for name, (flag, details) in _OPTION_FLAGS.items():
        parser.add_argument(flag, dest=name, default=None, **details)


def chosen_options(args: Namespace, taken: Collection[str], title: str) -> dict[str, Any]:
    """Refuses an option that the format, called `title`, would ignore."""
    chosen = {name: value for name in _OPTION_FLAGS if (value := getattr(args, name)) is not None}
    for name in chosen:
        if name not in (*taken, "notes"):  # A format that holds no notes does as it is asked.
            raise InputError(f"{_OPTION_FLAGS[name][0]} does not apply to {title}.")
    return chosen
