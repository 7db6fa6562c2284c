"""Alpha-beta, in both notations: minimax that skips what cannot change the choice.

A value strictly between alpha and beta is exact. Any other may be only a bound.
The lines that use `game.memory` are shown only when positions are remembered.
"""

from math import inf

from recursion_core.games.searched_game import SearchedGame


def maximin(game: SearchedGame, node: int, depth: int, alpha: float, beta: float) -> float:
    """Alice is to move. She is already sure of alpha, and Bob can hold her to beta."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node, alpha, beta):
        return game.memory.answer  # step: recall
    best = -inf
    for move in moves:
        child = game.play(node, move)
        value = minimax(game, child, depth - 1, alpha, beta)
        best = max(best, value)
        alpha = max(alpha, best)  # step: update
        if alpha >= beta:
            break  # step: cut
    game.memory.keep(node, best)
    return best


def minimax(game: SearchedGame, node: int, depth: int, alpha: float, beta: float) -> float:
    """Bob is to move. The value, alpha and beta are still for Alice."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node, alpha, beta):
        return game.memory.answer  # step: recall
    best = inf
    for move in moves:
        child = game.play(node, move)
        value = maximin(game, child, depth - 1, alpha, beta)
        best = min(best, value)
        beta = min(beta, best)  # step: update
        if alpha >= beta:
            break  # step: cut
    game.memory.keep(node, best)
    return best


def negamax(game: SearchedGame, node: int, depth: int, alpha: float, beta: float) -> float:
    """The value is for the player who has just moved; alpha and beta are for the one to move."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node, alpha, beta):
        return -game.memory.answer  # step: recall
    best = -inf
    for move in moves:
        child = game.play(node, move)
        value = negamax(game, child, depth - 1, -beta, -alpha)
        best = max(best, value)
        alpha = max(alpha, best)  # step: update
        if alpha >= beta:
            break  # step: cut
    game.memory.keep(node, best)
    return -best
