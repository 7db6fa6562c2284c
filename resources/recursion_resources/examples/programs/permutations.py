def permute(a, k):
    if k == len(a) - 1:
        print(*a)
        return
    for i in range(k, len(a)):
        a[k], a[i] = a[i], a[k]
        permute(a, k + 1)
        a[k], a[i] = a[i], a[k]
