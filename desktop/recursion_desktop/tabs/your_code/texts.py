"""What the lecturer writes: code, a call and input, whether or not they have been run."""

import tomllib
from functools import cache
from typing import NamedTuple

from recursion_core.programs.demo import ProgramDemo, ProgramOptions
from recursion_core.programs.examples import FIRST_EXAMPLE, FOLDER, example_call, example_source
from recursion_core.tracing import Scene

_example_source, _example_call = cache(example_source), cache(example_call)


class Texts(NamedTuple):
    source: str = ""
    call: str = ""
    input: str = ""
    name: str = ""  # Of the file.

    @classmethod
    def of(cls, scene: Scene) -> "Texts":
        options = ProgramDemo.options_of(scene)
        if options.source or options.recording:
            return cls(options.source, options.call, options.input, options.name)
        name = options.example or FIRST_EXAMPLE
        return cls(
            _example_source(name), options.call or _example_call(name), options.input, f"{name}.py"
        )

    @property
    def draft(self) -> Scene:
        """A scene with no recording. With no source at all it would be taken for an example."""
        texts = self._replace(source=self.source or "\n")
        return ProgramDemo.scene(ProgramOptions(**texts._asdict()))


@cache
def example_groups() -> dict[str, dict[str, Scene]]:
    """By heading, and then by title."""
    contents = tomllib.loads((FOLDER / "contents.toml").read_text("utf-8"))
    return {
        heading: {
            title: Scene(ProgramDemo.name, {"example": name}) for name, (title, _) in group.items()
        }
        for heading, group in contents.items()
    }
