def countdown(n, seen=[]):
    if n == 0:
        return seen
    seen.append(n)
    return countdown(n - 1, seen)

def twice():
    print(countdown(3))
    print(countdown(2))
