"""Multiplying matrices by quarters: with seven products, and with the schoolbook's eight."""

from recursion_core.classics.matrices import Matrix, join


def strassen(x: Matrix, y: Matrix) -> Matrix:
    if x.size == 1:
        return x * y  # step: base
    a, b, c, d = x.quarters()
    e, f, g, h = y.quarters()  # step: split
    p1 = strassen(a, f - h)
    p2 = strassen(a + b, h)
    p3 = strassen(c + d, e)
    p4 = strassen(d, g - e)
    p5 = strassen(a + d, e + h)
    p6 = strassen(b - d, g + h)
    p7 = strassen(a - c, e + f)  # step: products
    r = p5 + p4 - p2 + p6  # step: quarter
    s = p1 + p2  # step: quarter
    t = p3 + p4  # step: quarter
    u = p5 + p1 - p3 - p7  # step: quarter
    return join(r, s, t, u, x.size)  # step: combine


def multiply(x: Matrix, y: Matrix) -> Matrix:
    if x.size == 1:
        return x * y  # step: base
    a, b, c, d = x.quarters()
    e, f, g, h = y.quarters()  # step: split
    p1 = multiply(a, e)
    p2 = multiply(b, g)
    p3 = multiply(a, f)
    p4 = multiply(b, h)
    p5 = multiply(c, e)
    p6 = multiply(d, g)
    p7 = multiply(c, f)
    p8 = multiply(d, h)  # step: products
    r = p1 + p2  # step: quarter
    s = p3 + p4  # step: quarter
    t = p5 + p6  # step: quarter
    u = p7 + p8  # step: quarter
    return join(r, s, t, u, x.size)  # step: combine
