pegs = {"A": [], "B": [], "C": []}

def move(n, start, end, spare):
    if n == 0:
        return
    move(n - 1, start, spare, end)
    pegs[end].append(pegs[start].pop())
    move(n - 1, spare, end, start)

def hanoi(n):
    pegs["A"] += range(n, 0, -1)
    move(n, "A", "C", "B")
