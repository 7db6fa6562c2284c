"""Values, calls and output, written short enough to stand in a sentence or a box."""

import re

from recursion_core.programs.trace import ProgramTrace
from recursion_core.programs.values import Thing, Value, text_of
from recursion_core.tracing import Call
from recursion_core.words import one_line, shortened

_LATE_DIGITS = re.compile(r"((?:^-?0\.0*+|\.)\d{4})\d{3,}")


def brief(value: Value, most: int) -> str:
    """An object that has links, or is long, is known by its first field: `Node(5)`."""
    text = text_of(value, most)
    if isinstance(value, Thing) and value.kind == "object" and (fields := [*value.fields.values()]):
        has_links = any(each is None or isinstance(each, Thing) for each in fields[1:])
        if has_links or "…" in text:
            inner = "…" if isinstance(fields[0], Thing) else text_of(fields[0], 12)
            return f"{value.type_name}({inner})"
    return text


def label(value: Value, most: int) -> str:
    """For a call's name or box, where a float has no room for all its digits."""
    text = brief(value, most)
    return _LATE_DIGITS.sub(r"\1…", text) if isinstance(value, float) else text


def argument_texts(call: Call, most: int) -> list[str]:
    """An argument that is too long to write stands as its name."""
    trace, texts = call.trace, []
    assert isinstance(trace, ProgramTrace)
    arguments = call.arguments
    for parameter in trace.function_of(call.index).parameters:
        value = arguments.get(parameter.lstrip("*"))
        if parameter in ("self", "cls") and _is_anonymous(value):
            continue
        if isinstance(value, Thing) and parameter.startswith("**"):
            texts += [f"{key}={brief(item, most)}" for key, item in value.entries[:4]]
        elif isinstance(value, Thing) and parameter.startswith("*"):
            texts += [brief(item, most) for item in value.items[:6]] + ["…"] * (value.length > 6)
        else:
            text = label(value, most)
            is_unclear = isinstance(value, Thing) and ("…" in text or text.startswith("<"))
            texts.append(parameter if is_unclear else text)
    return texts


def _is_anonymous(owner: Value) -> bool:
    """Whether a method's object has nothing to be known by, as `Solution()` has not."""
    if not isinstance(owner, Thing) or owner.kind not in ("object", "code"):
        return False
    return not owner.fields or isinstance(next(iter(owner.fields.values())), Thing)


def signature(call: Call) -> str:
    name = "lambda" if call.function == "<lambda>" else call.function
    return f"{name}({shortened(', '.join(argument_texts(call, 24)), 60)})"


def said(text: str) -> str:
    """Output, within a sentence."""
    return f"“{shortened(one_line(text), 50)}”" if text.strip() else "an empty line"


def full_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?", "!")) else sentence + "."
