"""The `recursion-lab` command: with a command's name it prints, otherwise it opens the window.

A command is a module here with `add_arguments(parser)` and `run(args, console)`, which returns
the exit status. It is imported only when asked for, so that `--help` answers at once.
"""

import argparse
import gc
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from recursion_core.errors import InputError
from recursion_desktop import __version__
from recursion_desktop.commands.console import (
    BAD_INPUT,
    INTERNAL_ERROR,
    INTERRUPTED,
    READER_LEFT,
    Console,
    write_output,
)
from recursion_desktop.system_check import require_window

COMMANDS = {
    "sort": "sort items with mergesort and count the work",
    "queens": "place N queens by backtracking",
    "connect4": "choose a Connect 4 move by a depth-limited search",
    "solve": "score Connect 4 positions exactly, one a line from standard input",
    "tictactoe": "find the best move on a tic-tac-toe board",
    "tree": "search a hand-made game tree with minimax or alpha-beta",
    "deps": "order a dependency graph and find its cycles",
    "trace": "run your own Python, and record its calls",
    "lessons": "list the built-in lessons",
    "export": "write a lesson as a web page, slides, a handout, a worksheet and more",
}


class _Parser(argparse.ArgumentParser):
    def _parse_optional(self, word: str) -> Any:
        """An option starts with a letter, so -1e3 and ---/-X-/--- are input."""
        is_option = re.fullmatch(r"-[a-z]|--[a-z].*", word, re.DOTALL)
        return super()._parse_optional(word) if is_option else None

    def _print_message(self, message: str, file: object = None) -> None:
        """For --help and --version: argparse would hide a failure to write them."""
        write_output(message)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]} (see {self.prog} --help).")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    console = Console()
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:], console)
        return _open_window(words, console)
    except InputError as error:
        console.fail(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        console.clear_progress()
        return INTERRUPTED
    except BrokenPipeError:
        return READER_LEFT
    except Exception as error:
        console.fail(f"Internal error: {type(error).__name__}: {error}")
        return INTERNAL_ERROR


def _command(name: str) -> ModuleType:
    match name:
        case "sort":
            from recursion_desktop.commands import sort

            return sort
        case "queens":
            from recursion_desktop.commands import queens

            return queens
        case "connect4":
            from recursion_desktop.commands import connect4

            return connect4
        case "solve":
            from recursion_desktop.commands import solve

            return solve
        case "tictactoe":
            from recursion_desktop.commands import tictactoe

            return tictactoe
        case "tree":
            from recursion_desktop.commands import tree

            return tree
        case "deps":
            from recursion_desktop.commands import deps

            return deps
        case "trace":
            from recursion_desktop.commands import trace

            return trace
        case "lessons":
            from recursion_desktop.commands import lessons

            return lessons
        case "export":
            from recursion_desktop.commands import export

            return export
    raise LookupError(f"no command is called {name}")


def _run_command(name: str, words: list[str], console: Console) -> int:
    command = _command(name)
    parser = _Parser(prog=f"recursion-lab {name}", description=COMMANDS[name])
    parser.add_argument("--json", action="store_true", help="print JSON")
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(words)
    console.json = args.json
    status: int = command.run(args, console)
    return status


def _open_window(words: list[str], console: Console) -> int:
    parser = _Parser(
        prog="recursion-lab",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND [--help] ...",
        description="Recursion, animated for the lecture hall.",
        epilog="commands:\n" + "\n".join(f"  {n:<11}{text}" for n, text in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, help="a lesson, a graph or Python to open")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    if words and not words[0].startswith("-") and not Path(words[0]).exists():
        raise InputError(f"There is no file or command called {words[0]} (see --help).")
    file = parser.parse_args(words).file

    require_window()
    gc.disable()  # The window collects on its own terms; meanwhile it would only slow the imports.
    from recursion_desktop.shell.app import StartError, run

    try:
        return run(file, compile_ahead=True)
    except StartError as error:
        console.fail(f"The window could not open. {error}")
        return INTERNAL_ERROR
