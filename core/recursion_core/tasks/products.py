"""Work one level of Karatsuba's multiplication, or of Strassen's."""

from recursion_core.classics.karatsuba import KaratsubaDemo
from recursion_core.classics.matrices import Matrix, entry_text
from recursion_core.classics.strassen import StrassenDemo
from recursion_core.tasks.task import Blank, Chance, Kind, Table, Task, code_of
from recursion_core.tracing import Recording, Scene

_NUMBERS = range(10, 10_000)


def _karatsuba(recording: Recording[KaratsubaDemo], _: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    if demo.x not in _NUMBERS or demo.y not in _NUMBERS:
        return None
    last = trace[trace.call_last[0]]
    shift = 10 ** last["half"]
    parts = {"a": "a", "b": "b", "c": "c", "d": "d", "ac": "a × c", "bd": "b × d"}
    if demo.options.schoolbook:
        parts |= {"ad": "a × d", "bc": "b × c", "cross": "cross = a × d + b × c"}
    else:
        parts |= {"sums": "(a + b) × (c + d)", "cross": "cross, without another product"}
    return Task(
        title=f"Multiply with {'four' if demo.options.schoolbook else 'three'} products",
        statement=(
            f"Write {demo.x} as a × {shift} + b, and {demo.y} as c × {shift} + d. Their product is "
            f"a × c × {shift * shift} + cross × {shift} + b × d, where cross is a × d + b × c. "
            "Work the first call. Its smaller products may be done in any way."
        ),
        figures=(
            Table(
                [("Part", "Its value"), *((text,) for text in parts.values())],
                [(str(last[name]),) for name in parts],
            ),
        ),
        code=code_of(recording),
        blanks=(Blank(f"{demo.x} × {demo.y} =", str(trace.result), 2),),
        effort=len(f"{demo.x}{demo.y}"),
        goal=f"multiply x = {demo.x} by y = {demo.y}",
    )


def _other_numbers(recording: Recording[KaratsubaDemo], chance: Chance) -> Scene:
    def like(number: int) -> str:
        return "".join(str(chance.between(1, 9)) for _ in str(number))

    return recording.scene.but(x=like(recording.demo.x), y=like(recording.demo.y))


def _written(matrix: Matrix) -> str:
    rows = (f"[{', '.join(map(entry_text, row))}]" for row in matrix.rows)
    return f"[{', '.join(rows)}]"


def _strassen(recording: Recording[StrassenDemo], _: Chance | None) -> Task | None:
    demo, trace = recording.demo, recording.trace
    if demo.extent != (2, 2, 2):
        return None
    products = [entry_text(call.result.cells[0]) for call in trace.roots()[0].children]
    quarters = map(entry_text, trace.result.cells)
    x, y = _written(demo.x), _written(demo.y)
    return Task(
        title=f"Multiply matrices with {'eight' if demo.options.schoolbook else 'seven'} products",
        statement=(
            f"Row by row, [[a, b], [c, d]] is {x} and [[e, f], [g, h]] is {y}. Their product is "
            "[[r, s], [t, u]]. Work out the small products, and from them its four entries."
        ),
        figures=(
            Table(
                [("Product", "Its value"), *((f"{p} = {t}",) for p, t in demo.products.items())],
                [(value,) for value in products],
            ),
            Table(
                [("Entry", "Its value"), *((f"{q} = {t}",) for q, t in demo.sums.items())],
                [(value,) for value in quarters],
            ),
        ),
        goal=f"multiply the matrices x = {x} and y = {y}",
    )


def _other_matrices(recording: Recording[StrassenDemo], chance: Chance) -> Scene:
    x, y = ("{} {}; {} {}".format(*chance.shuffled(range(1, 10))) for _ in range(2))
    return recording.scene.but(x=x, y=y)


KINDS = (
    Kind("karatsuba", ("karatsuba",), _karatsuba, _other_numbers),
    Kind("strassen", ("strassen",), _strassen, _other_matrices),
)
