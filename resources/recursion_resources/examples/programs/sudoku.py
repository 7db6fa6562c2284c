board = [[0, 0, 0, 4],
         [0, 0, 3, 0],
         [0, 3, 0, 0],
         [2, 0, 0, 0]]

def options(r, c):
    top, left = r - r % 2, c - c % 2
    used = set(board[r])
    for row in board:
        used.add(row[c])
    for row in board[top:top + 2]:
        used.update(row[left:left + 2])
    return sorted({1, 2, 3, 4} - used)

def solve(r, c):
    if r == 4:
        return True
    after = divmod(4 * r + c + 1, 4)
    if board[r][c]:
        return solve(*after)
    for digit in options(r, c):
        board[r][c] = digit
        if solve(*after):
            return True
        board[r][c] = 0
    return False
