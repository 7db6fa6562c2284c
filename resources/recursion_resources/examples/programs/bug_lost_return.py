def factorial(n):
    if n == 0:
        return 1
    n * factorial(n - 1)
