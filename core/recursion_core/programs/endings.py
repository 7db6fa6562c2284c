"""Why a run gave no result, and what its recording may have missed."""

from recursion_core.programs.child import protocol
from recursion_core.programs.phrases import full_stop
from recursion_core.programs.trace import ProgramTrace
from recursion_core.words import one_line


def ending_sentence(trace: ProgramTrace) -> str:
    """Why a run gave no result."""
    end = trace.end
    where = f" on line {end.line}" if end.line else ""
    match end.ending, end.cause:
        case _, "exit":
            return f"The program calls exit(){where}, which ends it."
        case _, "crash":
            return f"Python itself stopped without warning{where}."
        case _, "stopped":
            return f"The program was stopped by hand{where}, unfinished."
        case _, "full":
            return f"The recording is stopped{where}: the program makes too much data to keep."
        case "overflow", _:
            waiting = trace[-1].depth
            cause = f"{waiting:,} calls are waiting" if waiting else "the calls go too deep"
            return f"Stack overflow{where}: {cause}, so Python raises RecursionError."
        case "steps", _:
            limit = f"{protocol.MOST_STEPS:,} steps"
        case "time", _:
            limit = f"{protocol.MOST_SECONDS} seconds"
        case "memory", _:
            limit = f"{protocol.MOST_MEMORY // 10**6} MB of memory"
        case "output", _:
            limit = f"{protocol.MOST_OUTPUT:,} characters of output"
        case _:
            who = "The program" if end.line else "The call"
            return full_stop(f"{who} fails{where} with {one_line(end.error)}")
    return f"The program is stopped{where}, unfinished, at the limit of {limit}."


def notes(trace: ProgramTrace) -> list[str]:
    """What the recording may have missed."""
    sentences = {
        "budget": "From step {:,} on, only the objects that each line names were checked for "
        "changes, so one that is changed in a roundabout way may be shown late.",
        "lost": "Python stopped reporting at step {:,}, so the rest of the run has no steps.",
        "threads": "What other threads did has no steps.",
    }
    return [sentences[kind].format(step) for kind, step in dict(trace.log.notes).items()]
