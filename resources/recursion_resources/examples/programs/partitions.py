# Sums to n, with parts up to m.
def ways(n, m):
    if n == 0:
        return 1
    if n < 0 or m == 0:
        return 0
    return ways(n-m, m) + ways(n, m-1)
