"""A `turtle` that needs no window. It moves as the real one does, and reports what it draws."""

import math
from collections.abc import Callable
from types import ModuleType
from typing import Any

Draw = Callable[..., None]  # Kind, points, colour, width, heading, text.

_ALIASES = {
    "forward": "fd",
    "backward": "back bk",
    "left": "lt",
    "right": "rt",
    "goto": "setpos setposition",
    "setheading": "seth",
    "penup": "pu up",
    "pendown": "pd down",
    "pensize": "width",
    "position": "pos",
    "hideturtle": "ht",
    "showturtle": "st",
}
# These change nothing in the finished drawing.
_IGNORED_BY_TURTLE = "speed shape shapesize turtlesize onclick ondrag resizemode tilt stamp"
_IGNORED_BY_SCREEN = (
    "done mainloop exitonclick bye setup title screensize tracer update delay listen onkey "
    "onkeypress onkeyrelease onscreenclick ontimer setworldcoordinates"
)


class Vec2D(tuple[float, float]):
    __module__ = "turtle"

    def __new__(cls, x: float, y: float) -> "Vec2D":
        return super().__new__(cls, (x, y))

    def __add__(self, other: Any) -> Any:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Any:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"


class Screen:
    __module__ = "turtle"
    _colour_range, _paper = 1.0, "white"

    def bgcolor(self, *colour: Any) -> str | None:
        if not colour:
            return Screen._paper
        Screen._paper = _colour(colour)
        Turtle()._report("paper", [Vec2D(0, 0)], Screen._paper)
        return None

    def colormode(self, mode: float | None = None) -> float:
        Screen._colour_range = mode or Screen._colour_range
        return Screen._colour_range

    def window_width(self) -> int:
        return 960

    def window_height(self) -> int:
        return 810


def _colour(given: tuple[Any, ...]) -> str:
    colour = given[0] if len(given) == 1 else given
    if isinstance(colour, str):
        return colour
    return "#" + "".join(f"{round(255 * part / Screen._colour_range):02x}" for part in colour)


def _point(x: Any, y: float | None) -> Vec2D:
    if y is not None:
        return Vec2D(x, y)
    return x.position() if isinstance(x, Turtle) else Vec2D(*x)


class Turtle:
    __module__ = "turtle"
    _draw: Draw

    def __init__(self, *_: object, **__: object) -> None:
        self.screen = Screen()
        self._start()

    def _start(self) -> None:
        self._at, self._heading, self._circle = Vec2D(0.0, 0.0), 0.0, 360.0
        self._is_down, self._is_visible, self._width = True, True, 1.0
        self._pen = self._fill = "black"
        self._outline: list[Vec2D] | None = None

    def _report(
        self, kind: str, points: list[Vec2D], colour: str = "", width: float = 0, text: str = ""
    ) -> None:
        numbers = [width or self._width, self._heading, *(n for point in points for n in point)]
        if not all(map(math.isfinite, numbers)):
            raise ValueError("the turtle cannot go infinitely far")
        width, heading, *flat = (round(float(number), 3) for number in numbers)
        Turtle._draw(kind, flat, ascii(colour or self._pen)[1:-1], width, heading, text)

    def goto(self, x: Any, y: float | None = None) -> None:
        start, self._at = self._at, _point(x, y)
        if self._outline is not None:
            self._outline.append(self._at)
        self._report("line" if self._is_down else "move", [start, self._at])

    def teleport(self, x: float | None = None, y: float | None = None) -> None:
        was_down, self._is_down = self._is_down, False
        self.goto(self._at[0] if x is None else x, self._at[1] if y is None else y)
        self._is_down = was_down

    def forward(self, distance: float) -> None:
        angle = math.radians(self._heading)
        self.goto(self._at + Vec2D(math.cos(angle), math.sin(angle)) * distance)

    def backward(self, distance: float) -> None:
        self.forward(-distance)

    def setx(self, x: float) -> None:
        self.goto(x, self._at[1])

    def sety(self, y: float) -> None:
        self.goto(self._at[0], y)

    def setheading(self, to_angle: float) -> None:
        self._heading = to_angle * 360 / self._circle % 360
        self._report("move", [self._at, self._at])

    def left(self, angle: float) -> None:
        self.setheading(self._heading * self._circle / 360 + angle)

    def right(self, angle: float) -> None:
        self.left(-angle)

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        extent = self._circle if extent is None else extent
        steps = steps or 1 + int(min(11 + abs(radius) / 6, 59) * abs(extent) / self._circle)
        turn = extent / steps * (-1 if radius < 0 else 1)
        chord = 2 * abs(radius) * math.sin(math.pi * extent / steps / self._circle)
        for _ in range(steps):
            self.left(turn / 2)
            self.forward(chord)
            self.left(turn / 2)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._circle = fullcircle

    def radians(self) -> None:
        self._circle = math.tau

    def position(self) -> Vec2D:
        return self._at

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def heading(self) -> float:
        return round(self._heading, 10) % 360 * self._circle / 360

    def distance(self, x: Any, y: float | None = None) -> float:
        return math.dist(_point(x, y), self._at)

    def towards(self, x: Any, y: float | None = None) -> float:
        across, up = _point(x, y) - self._at
        return round(math.degrees(math.atan2(up, across)), 10) % 360 * self._circle / 360

    def penup(self) -> None:
        self._is_down = False

    def pendown(self) -> None:
        self._is_down = True

    def isdown(self) -> bool:
        return self._is_down

    def hideturtle(self) -> None:
        self._is_visible = False

    def showturtle(self) -> None:
        self._is_visible = True

    def isvisible(self) -> bool:
        return self._is_visible

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._width
        self._width = width
        return None

    def pencolor(self, *colour: Any) -> str | None:
        self._pen = _colour(colour) if colour else self._pen
        return None if colour else self._pen

    def fillcolor(self, *colour: Any) -> str | None:
        self._fill = _colour(colour) if colour else self._fill
        return None if colour else self._fill

    def color(self, *colours: Any) -> tuple[str, str] | None:
        if not colours:
            return self._pen, self._fill
        pen, fill = (colours[:1], colours[1:]) if len(colours) == 2 else (colours, colours)
        self._pen, self._fill = _colour(pen), _colour(fill)
        return None

    def begin_fill(self) -> None:
        self._outline = [self._at]

    def end_fill(self) -> None:
        if self._outline and len(self._outline) > 2:
            self._report("fill", self._outline, self._fill)
        self._outline = None

    def filling(self) -> bool:
        return self._outline is not None

    def dot(self, size: Any = None, *colour: Any) -> None:
        if isinstance(size, str | tuple):
            size, colour = None, (size,)
        width = size or max(self._width + 4, 2 * self._width)
        self._report("dot", [self._at], _colour(colour) if colour else "", width)

    def write(self, arg: object, *_: object, **__: object) -> None:
        self._report("text", [self._at], text=str(arg).encode(errors="replace").decode())

    def clear(self) -> None:
        self._report("clear", [self._at])

    def reset(self) -> None:
        self._start()
        self.clear()

    def getscreen(self) -> Screen:
        return self.screen

    def clone(self) -> "Turtle":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _outline=None)
        return twin


def _ignore(*_: object, **__: object) -> None:
    pass


def make_module(draw: Draw) -> ModuleType:
    Turtle._draw = staticmethod(draw)
    for name, aliases in _ALIASES.items():
        for alias in aliases.split():
            setattr(Turtle, alias, getattr(Turtle, name))
    for owner, names in ((Turtle, _IGNORED_BY_TURTLE), (Screen, _IGNORED_BY_SCREEN)):
        for name in names.split():
            setattr(owner, name, _ignore)
    module, first = ModuleType("turtle"), Turtle()
    for each in (first, first.screen):
        vars(module).update({n: getattr(each, n) for n in vars(type(each)) if n[0] != "_"})
    vars(module).update(Turtle=Turtle, Pen=Turtle, RawTurtle=Turtle, Screen=Screen, Vec2D=Vec2D)
    vars(module).update(getturtle=lambda: first, getpen=lambda: first)
    return module
