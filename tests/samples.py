"""Small algorithms for testing the recorder. The last few are ones that it must refuse."""

from math import inf

LIMIT = 3


def factorial(n: int) -> int:
    """Not shown."""
    if n == 0:  # step: test
        return 1
    smaller: int = factorial(n - 1)
    return n * smaller


def fibonacci(n):
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)


def visit(
    tree: list,
    found: list,
    seen: set,
) -> None:  # step: arrive
    for child in tree:  # step: child
        if isinstance(child, list):
            visit(child, found, seen)
            continue  # step: next
        seen.add(child)
        found.append(child)  # step: leaf


def lowest(tree):
    if not isinstance(tree, list):
        return min(tree, LIMIT)
    return min([lowest(child) for child in tree], default=inf)


def down(n):
    if n:
        down(n - 1)


def yields(n):
    yield n


def pops(items):
    items.pop()


def stores(items):
    items[0] = 1


def in_generator(n):
    return any(in_generator(k) for k in range(n))


def stray_mark(n):
    # step: nowhere
    return n
