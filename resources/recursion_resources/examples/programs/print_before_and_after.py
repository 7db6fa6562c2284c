def count(n):
    if n == 0:
        print("turn")
        return
    print("down", n)
    count(n - 1)
    print("up", n)
