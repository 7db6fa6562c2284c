"""What a lecturer may choose about an export. A format names those that it `takes`."""

from typing import Literal

from msgspec import Struct

MOST_VERSIONS = 26  # Each has a letter.


class Options(Struct, frozen=True):
    notes: bool = True
    paper: Literal["a4", "letter"] = "a4"
    tasks: str = ""  # As `--tasks` takes them. Empty for the usual ones.
    versions: int = 1
    seed: int = 1


DEFAULTS = Options()
