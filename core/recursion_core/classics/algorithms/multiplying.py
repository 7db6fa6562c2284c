"""Multiplying long numbers by halves: with three products, and with the schoolbook's four."""


def karatsuba(x: int, y: int) -> int:
    if x < 10 or y < 10:
        return x * y  # step: base
    half = len(str(max(x, y))) // 2
    shift: int = 10**half
    a, b = divmod(x, shift)
    c, d = divmod(y, shift)  # step: split
    ac = karatsuba(a, c)
    bd = karatsuba(b, d)
    sums = karatsuba(a + b, c + d)  # step: products
    cross = sums - ac - bd  # step: cross
    high = ac * shift * shift
    return high + cross * shift + bd  # step: combine


def multiply(x: int, y: int) -> int:
    if x < 10 or y < 10:
        return x * y  # step: base
    half = len(str(max(x, y))) // 2
    shift: int = 10**half
    a, b = divmod(x, shift)
    c, d = divmod(y, shift)  # step: split
    ac = multiply(a, c)
    bd = multiply(b, d)
    ad = multiply(a, d)
    bc = multiply(b, c)  # step: products
    cross = ad + bc  # step: cross
    high = ac * shift * shift
    return high + cross * shift + bd  # step: combine
