"""`recursion-lab trace`"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from recursion_core.programs.endings import ending_sentence, notes
from recursion_core.programs.outline import Outline
from recursion_core.programs.recording import record
from recursion_core.programs.replay import replay
from recursion_core.programs.source import read_source
from recursion_core.programs.suggesting import suggested_call
from recursion_core.programs.trace import ProgramTrace
from recursion_core.programs.values import text_of
from recursion_core.progress import Progress, paced
from recursion_core.tracing import Call, Ending
from recursion_core.words import counted
from recursion_desktop.commands.console import Console
from recursion_desktop.commands.export_flags import add_export_flags

_LONGEST_VALUE = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="Python, which will be run")
    parser.add_argument(
        "--call", default="", metavar="EXPR", help="such as fib(5); without it the whole file runs"
    )
    parser.add_argument("--input", default="", metavar="TEXT", help="the lines that input() reads")
    parser.add_argument("--list-calls", action="store_true", help="list every call, in order")
    parser.add_argument(
        "--to", type=Path, metavar="FILE", help="write a lesson (.lesson.json), or any export"
    )
    add_export_flags(parser)


def run(args: Namespace, console: Console) -> int:
    if args.to:  # Lessons and export are slow to import.
        from recursion_desktop.commands import trace_output

        trace_output.check_ending(args, console)
    name, source = args.file.name, read_source(args.file)
    call, progress = args.call.strip(), console.progress
    outline = Outline(source, name)
    log = record(outline, source, call, args.input, args.file.parent, progress, name, bool(args.to))
    trace = replay(log, outline, progress)

    for note in notes(trace):
        console.warn(note)
    if not call and not trace.call_first and (suggestion := suggested_call(source)):
        console.warn(f'{name} calls none of its functions. Try --call "{suggestion}".')
    if args.to:
        trace_output.write(args, log, source, call, args.input, name, console)
    data = _summary(trace, progress)
    if args.list_calls:
        calls = (each for each in paced(trace.calls(), progress) if not trace.is_recalled(each))
        data["call_list"] = [_listed(trace, each) for each in calls]
    console.result(data, "" if console.json else _in_words(data))
    return 0 if trace.ending is Ending.RESULT else 1


def _summary(trace: ProgramTrace, progress: Progress) -> dict[str, Any]:
    has_failed = trace.ending is not Ending.RESULT
    calls, depth = Counter[str](), 0
    for site, count in Counter(map(trace.step_site.__getitem__, trace.call_first)).items():
        if trace.sites[site].kind == "call":
            calls[trace.sites[site].function] += count
    for step, reached in zip(trace.visit_first, trace.visit_depth, strict=True):
        if reached > depth and trace.kind_at(step) != "recall":
            depth = reached
    return {
        "ending": trace.end.ending,
        "result": trace.end.result,
        "error": ending_sentence(trace) if has_failed else None,
        "line": trace.end.line or None,
        "output": "".join(piece.text for piece in trace.output if piece.stream == "out"),
        "calls": dict(calls),
        "steps": len(trace),
        "max_depth": depth,
    }


def _listed(trace: ProgramTrace, call: Call) -> dict[str, Any]:
    has_result = call.returned_by(len(trace)) and not trace.has_failed(call)
    return {
        "function": call.function,
        "depth": call.depth,
        "arguments": {name: text_of(each, _LONGEST_VALUE) for name, each in call.arguments.items()},
        "result": text_of(call.result, _LONGEST_VALUE) if has_result else None,
    }


def _in_words(data: dict[str, Any]) -> str:
    lines = [data["output"].removesuffix("\n")] if data["output"] else []
    for call in data.get("call_list", ()):
        arguments = ", ".join(f"{name}={text}" for name, text in call["arguments"].items())
        result = "" if call["result"] is None else f" -> {call['result']}"
        lines.append(f"{'  ' * (call['depth'] - 1)}{call['function']}({arguments}){result}")
    lines += filter(None, (data["result"], data["error"]))
    calls = counted(sum(data["calls"].values()), "call")
    return "\n".join([*lines, f"{calls}, {data['max_depth']:,} deep, {data['steps']:,} steps"])
