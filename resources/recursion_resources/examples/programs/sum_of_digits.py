def digit_sum(n):
    if n < 10:
        return n
    last = n % 10
    return last + digit_sum(n // 10)
