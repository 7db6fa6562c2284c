"""What a scene adds to the panels beside its stage. Only the lecturer's own code adds anything."""

from typing import NamedTuple

from recursion_core.tracing import Snapshot


class Printed(NamedTuple):
    """One line of output."""

    text: str
    step: int  # At which it was printed.
    call: str  # That printed it.


class Piece(NamedTuple):
    """Part of an expression into which results are being filled."""

    text: str
    is_result: bool = False


class Notes:
    file_name = ""
    is_numbered = False  # Messages name lines, so the code shows their numbers.
    hides_code = False
    has_output = False
    filled_lines: frozenset[int] = frozenset()  # Those that keep room for `filled` beneath them.

    def output(self, now: Snapshot, most: int) -> tuple[list[Printed], int]:
        """The last lines so far, and how many there are in all."""
        return [], 0

    def filled(self, now: Snapshot) -> list[Piece]:
        """The current line's expression, with the results that have come back to it."""
        return []


NO_NOTES = Notes()
