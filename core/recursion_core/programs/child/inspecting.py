"""Looks into values without running any of the user's methods."""

import sys
from collections import OrderedDict, deque
from collections.abc import Callable
from enum import Enum
from itertools import chain, islice
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from recursion_core.programs.child.protocol import MOST_ITEMS

Reader = Callable[[Any], list[Any]]  # An object's cells: its items, or keys and values in turn.

_CONTAINERS: dict[Any, str] = {
    list: "list",
    deque: "list",
    bytearray: "list",
    tuple: "tuple",
    dict: "dict",
    set: "set",
    frozenset: "set",
}
_SAFE_TO_REPR = {"builtins": ("range", "complex", "bytes", "ellipsis", "NotImplementedType")}
_SAFE_MODULES = ("fractions", "decimal", "datetime", "pathlib")
_DEFINED_IN_PYTHON = 1 << 9  # Among a type's flags.
_flat = chain.from_iterable


def layout_of(kind: type) -> tuple[str, Reader, Callable[[Any], int] | None] | None:
    """What to call it, how to read it and how to measure it. None if it is shown as text."""
    for base, name in _CONTAINERS.items():
        if issubclass(kind, base):
            return name, _container_reader(kind, base), base.__len__
    if issubclass(kind, int | float | str | Enum | BaseException | type):
        return None
    is_library = str(kind.__module__).partition(".")[0] in sys.stdlib_module_names
    if kind is SimpleNamespace or (kind.__flags__ & _DEFINED_IN_PYTHON and not is_library):
        return "object", _field_reader(kind), None
    return None


def _container_reader(kind: type, base: Any) -> Reader:
    if kind is list:
        return lambda items: items[:MOST_ITEMS]
    if base is dict:
        entries: Any = OrderedDict.items if issubclass(kind, OrderedDict) else dict.items
        return lambda table: [*_flat(islice(entries(table), MOST_ITEMS))]
    return lambda items: [*islice(base.__iter__(items), MOST_ITEMS)]


def _field_reader(kind: type) -> Reader:
    members = [each for base in reversed(kind.__mro__) for each in vars(base).items()]
    slots = [(n, m) for n, m in members if type(m) is MemberDescriptorType and n[:2] != "__"]
    has_dict = bool(kind.__dictoffset__)

    def read(instance: Any) -> list[Any]:
        cells = [*_flat(object.__getattribute__(instance, "__dict__").items())] if has_dict else []
        for name, slot in slots:
            try:  # noqa: SIM105
                cells += name, slot.__get__(instance)
            except AttributeError:  # It has not been set yet.
                pass
        return cells

    return read


def described(value: Any) -> tuple[str, str]:
    """The kind and the text of a value that is not looked into."""
    kind = type(value)
    if kind in (FunctionType, BuiltinFunctionType):
        return "code", value.__name__
    if kind is MethodType:
        return described(value.__func__)
    if kind is ModuleType:
        return "code", str(vars(value).get("__name__"))
    if issubclass(kind, type):
        return "code", type.__getattribute__(value, "__name__")
    if kind is GeneratorType:
        return "other", f"<generator {value.__name__}>"
    if issubclass(kind, BaseException):
        return "error", _error_text(value)
    if issubclass(kind, Enum):
        return "other", f"{kind.__name__}.{object.__getattribute__(value, '_name_')}"
    module = str(kind.__module__)
    if kind.__name__ in _SAFE_TO_REPR.get(module, ()) or module in _SAFE_MODULES:
        return "other", repr(value[:MOST_ITEMS] if kind is bytes else value)
    for base in (float, str):
        if issubclass(kind, base):
            return "other", base.__repr__(value)
    if issubclass(kind, int) and int.bit_length(value) < 2_000:
        return "other", int.__repr__(value)
    return "code" if callable(value) or module == "typing" else "other", f"<{kind.__name__}>"


def _error_text(error: BaseException) -> str:
    arguments = object.__getattribute__(error, "args")
    told = ", ".join(each for each in arguments if type(each) is str)
    return f"{type(error).__name__}: {told}" if told else type(error).__name__
