"""N-queens by backtracking: one column at a time from the left, rows tried from the top."""

from recursion_core.queens.board import Board


def solve(board: Board, col: int) -> bool:
    if col == board.size:
        return True  # step: solution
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
    found = 0
    for row in range(board.size):
        if board.unguarded(row, col):  # step: test
            board.place_queen(row, col)  # step: place
            found += search(board, col + 1)
            board.remove_queen(row, col)  # step: remove
    return found  # step: exhausted
