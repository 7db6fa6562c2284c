"""The searches as they are listed when queens were placed by hand: those columns are skipped."""

from recursion_core.queens.board import Board


def solve(board: Board, col: int) -> bool:
    if col == board.size:
        return True  # step: solution
    if board.has_queen_in(col):
        return solve(board, col + 1)  # step: hand-back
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
    if board.has_queen_in(col):
        return search(board, col + 1)  # step: hand-back
    found = 0
    for row in range(board.size):
        if board.unguarded(row, col):  # step: test
            board.place_queen(row, col)  # step: place
            found += search(board, col + 1)
            board.remove_queen(row, col)  # step: remove
    return found  # step: exhausted
