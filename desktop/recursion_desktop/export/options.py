"""What a lecturer may choose about an export. A format names those that it `takes`."""

from msgspec import Struct


class Options(Struct, frozen=True):
    notes: bool = True


DEFAULTS = Options()
