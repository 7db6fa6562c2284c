def subsets(items, i, chosen):
    if i == len(items):
        print(chosen)
        return
    chosen.append(items[i])
    subsets(items, i + 1, chosen)
    chosen.pop()
    subsets(items, i + 1, chosen)
