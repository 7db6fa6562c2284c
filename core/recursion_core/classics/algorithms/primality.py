"""Trial division, one divisor a call."""


def is_prime(n: int, d: int = 2) -> bool:
    if n < 2:
        return False  # step: too-small
    if d * d > n:
        return True  # step: no-factor
    if n % d == 0:  # step: divide
        return False  # step: factor
    return is_prime(n, d + 1)
