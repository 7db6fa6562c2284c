"""Minimax, which looks at every move, in both notations.

The lines that use `game.memory` are shown only when positions are remembered.
"""

from math import inf

from recursion_core.games.searched_game import SearchedGame


def maximin(game: SearchedGame, node: int, depth: int) -> float:
    """Alice is to move. The value is for her."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node):
        return game.memory.answer  # step: recall
    best = -inf
    for move in moves:
        child = game.play(node, move)
        value = minimax(game, child, depth - 1)
        best = max(best, value)  # step: update
    game.memory.keep(node, best)
    return best


def minimax(game: SearchedGame, node: int, depth: int) -> float:
    """Bob is to move. The value is still for Alice."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node):
        return game.memory.answer  # step: recall
    best = inf
    for move in moves:
        child = game.play(node, move)
        value = maximin(game, child, depth - 1)
        best = min(best, value)  # step: update
    game.memory.keep(node, best)
    return best


def negamax(game: SearchedGame, node: int, depth: int) -> float:
    """The value is for the player who has just moved."""
    moves = game.moves(node)
    if depth == 0 or not moves:
        return game.score(node)  # step: leaf
    if game.memory.knows(node):
        return -game.memory.answer  # step: recall
    best = -inf
    for move in moves:
        child = game.play(node, move)
        value = negamax(game, child, depth - 1)
        best = max(best, value)  # step: update
    game.memory.keep(node, best)
    return -best
