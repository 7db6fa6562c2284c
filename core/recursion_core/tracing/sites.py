"""The places in an algorithm at which something is recorded."""

from enum import Enum
from typing import Any

from msgspec import Struct


class Event(Enum):
    START = "start"  # Before the first call.
    CALL = "call"
    STEP = "step"  # A marked line that neither calls nor returns.
    RETURN = "return"
    END = "end"  # After the run, however it ended.
    WAIT = "wait"  # Not a step: where a caller stands while its callee runs.


class _Unset(Enum):
    UNSET = "unset"


UNSET = _Unset.UNSET  # What a variable holds before its first assignment.


Page = tuple[Any, ...]  # What some steps logged, one value after another.


class Site(Struct, frozen=True):
    event: Event
    kind: str  # The line's mark, or else the event's own name.
    function: str = ""
    line: int | None = None  # In the listing, from 0.
    text: str = ""  # For a wait, the call as it is written.
    # What is logged here, in this order: variables, the lengths of those that grow, watches.
    # A length is None while its variable holds no list.
    names: tuple[str, ...] = ()
    growing: tuple[str, ...] = ()
    watches: tuple[str, ...] = ()

    def variables(self, log: Page, start: int, lengths: dict[int, int]) -> dict[str, Any]:
        """The variables as they were when this site wrote to `log` at `start`.

        `lengths` gathers the length of each growing list, by its id, from the top frame down:
        a waiting frame's list goes on growing in the calls above it.
        """
        found = dict(zip(self.names, log[start : start + len(self.names)], strict=True))
        for place, name in enumerate(self.growing, start + len(self.names)):
            if log[place] is not None:
                found[name] = found[name][: lengths.setdefault(id(found[name]), log[place])]
        return {name: value for name, value in found.items() if value is not UNSET}

    def news(self, log: Page, start: int) -> dict[str, Any]:
        """What was logged, with each growing list cut to its newest item: quick to compare."""
        found = dict(zip(self.names, log[start : start + len(self.names)], strict=True))
        for place, name in enumerate(self.growing, start + len(self.names)):
            if log[place] is not None:
                found[name] = found[name][log[place] - 1] if log[place] else UNSET
        return found | self.watched(log, start)

    def watched(self, log: Page, start: int) -> dict[str, Any]:
        start += len(self.names) + len(self.growing)
        return dict(zip(self.watches, log[start : start + len(self.watches)], strict=True))


# Every program's first two sites.
START, END = Site(Event.START, "start"), Site(Event.END, "end")
