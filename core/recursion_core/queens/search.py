"""N-queens by backtracking: one column at a time from the left, rows tried from the top.

The lines that say "by_hand" are listed and run only when some queens were placed by hand.
"""

from recursion_core.queens.board import Board


def solve(board: Board, col: int) -> bool:
    if col == board.size:
        return True  # step: solution
    if board.filled_by_hand(col):
        return solve(board, col + 1)  # step: by_hand
    for row in range(board.size):
        if board.unguarded(row, col):  # step: test
            board.place_queen(row, col)  # step: place
            if solve(board, col + 1):
                return True  # step: succeed
            board.remove_queen(row, col)  # step: remove
    return False  # step: exhausted


def search(board: Board, col: int) -> int:
    if col == board.size:
        board.note_solution()
        return 1  # step: solution
    if board.filled_by_hand(col):
        return search(board, col + 1)  # step: by_hand
    found = 0
    for row in range(board.size):
        if board.unguarded(row, col):  # step: test
            board.place_queen(row, col)  # step: place
            found += search(board, col + 1)
            board.remove_queen(row, col)  # step: remove
    return found  # step: exhausted
