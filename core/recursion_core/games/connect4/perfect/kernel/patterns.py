# mypy: allow-untyped-defs, allow-untyped-decorators
"""What can be read off a board without searching. Each function takes integers or lanes alike.

A *threat* is an empty cell that would complete a four, whether or not it can be played yet.
"""

from recursion_core.games.connect4.perfect.kernel.machine import if_zero, inline

ROW_1 = sum(1 << 7 * column for column in range(7))
ROW_2, ROW_3, ROW_4, ROW_5, ROW_6 = (ROW_1 << row for row in range(1, 6))
ODD_ROWS, EVEN_ROWS = ROW_1 | ROW_3 | ROW_5, ROW_2 | ROW_4 | ROW_6
BOARD = ODD_ROWS | EVEN_ROWS
_UP, _ACROSS, _RISING, _FALLING = 1, 7, 8, 6


@inline
def playable(occupied):
    return (occupied + ROW_1) & BOARD


@inline
def _gaps(discs, step):
    """The cells that line up with three discs, in one direction."""
    two_before = (discs << step) & (discs << 2 * step)
    two_after = (discs >> step) & (discs >> 2 * step)
    return two_before & (discs << 3 * step | discs >> step) | two_after & (
        discs >> 3 * step | discs << step
    )


@inline
def threats_of(discs, occupied):
    on_top = (discs << 1) & (discs << 2) & (discs << 3)
    beside = _gaps(discs, _ACROSS) | _gaps(discs, _RISING) | _gaps(discs, _FALLING)
    return (on_top | beside) & BOARD & ~occupied


@inline
def safe_moves(occupied, danger):
    """The moves that do not lose at once to the opponent's threats, `danger`."""
    urgent = playable(occupied) & danger
    lone_block = urgent & if_zero(urgent & (urgent - 1))
    return (lone_block | playable(occupied) & if_zero(urgent)) & ~(danger >> 1)


@inline
def _runs(cells, step):
    pairs = cells & (cells >> step)
    return pairs & (pairs >> 2 * step)


@inline
def _has_no_four(cells):
    return if_zero(
        _runs(cells, _UP) | _runs(cells, _ACROSS) | _runs(cells, _RISING) | _runs(cells, _FALLING)
    )


@inline
def _second_player_follows(mine, occupied, threats, target):
    """Answering on top gives the second player the even rows ("claimeven").

    Playable cells on even rows come in pairs. Either of a pair is answered with the other, so the
    opponent is allowed them all. Play never passes a threat that the second player is sure to get.
    """
    claimed = EVEN_ROWS & ~(occupied | playable(occupied))
    stops = threats & claimed & (ROW_2 | ROW_4)
    never_played = (stops << 1) | (stops << 3)
    holds = _has_no_four(BOARD & ~(mine | claimed | never_played))
    if target <= 0:
        return holds
    # The opponent can put off a four on row 6 until the last disc, but one on row 2 by less.
    low_enough = BOARD if target == 1 else ROW_2 | ROW_4 if target == 2 else ROW_2
    return holds & ~_has_no_four(mine | claimed & low_enough)


@inline
def _first_player_follows(mine, occupied, threats, target):
    """With a threat on an odd row, answering on top makes the opponent play just beneath it."""
    threats = threats & ~playable(occupied) & (ROW_3 if target == 2 else ROW_3 | ROW_5)
    threat = threats & (0 - threats)  # Any one will do.
    foot = (threat >> 2 | threat >> 4) & ROW_1
    elsewhere, beneath = BOARD & ~((foot << 6) - foot), threat - foot
    conceded = (ODD_ROWS & elsewhere | EVEN_ROWS & beneath) & ~occupied
    conceded = conceded | playable(occupied) & (elsewhere | beneath)
    return ~if_zero(threat) & _has_no_four(occupied & ~mine | conceded)


@inline
def follow_up_reaches(mine, occupied, threats, player, target):
    """Does `player`, who has just moved, score `target` by only answering the opponent's moves?

    It does if the opponent has no four even with every cell that this strategy gives away.
    """
    if player == 0 and target <= 2:
        return _first_player_follows(mine, occupied, threats, target)
    if player == 1 and target <= 3:
        return _second_player_follows(mine, occupied, threats, target)
    return mine & 0


@inline
def mirrored(position):
    image = 0
    for column in range(7):
        image = image << 7 | (position >> 7 * column) & 0b1111111
    return image
