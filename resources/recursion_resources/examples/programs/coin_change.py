COINS = (4, 3, 1)
memo = {0: 0}

def fewest(n):
    if n in memo:
        return memo[n]
    best = n
    for coin in COINS:
        if coin <= n:
            used = 1 + fewest(n - coin)
            best = min(best, used)
    memo[n] = best
    return best
