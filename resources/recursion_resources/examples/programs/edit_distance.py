A, B = "cat", "cuts"
memo = {}

# Edits that turn A[:i] into B[:j].
def dist(i, j):
    if (i, j) in memo:
        return memo[i, j]
    if i == 0 or j == 0:
        best = i + j
    elif A[i - 1] == B[j - 1]:
        best = dist(i - 1, j - 1)
    else:
        swap = dist(i - 1, j - 1)
        drop = dist(i - 1, j)
        add = dist(i, j - 1)
        best = 1 + min(swap, drop, add)
    memo[i, j] = best
    return best
