"""What to run, as plain data."""

from typing import Any

import msgspec


class Scene(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A demo's name and options. The same scene always plays the same way."""

    demo: str
    options: dict[str, Any] = {}
    mistake: str | None = None
    title: str = ""  # Shown above it when it is compared; the demo has one to fall back on.

    def but(self, *, title: str = "", **options: Any) -> "Scene":
        """The same scene with some options changed."""
        return Scene(self.demo, self.options | plain(options), self.mistake, title)

    def untitled(self) -> "Scene":
        return Scene(self.demo, self.options, self.mistake)

    def broken(self, mistake: str | None) -> "Scene":
        return Scene(self.demo, self.options, mistake)


def plain(options: object) -> dict[str, Any]:
    """Options as they would come back from a file, so that equal scenes compare equal."""
    decoded: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(options))
    return decoded
