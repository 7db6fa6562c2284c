"""What four of the built-in lectures state, each beside the run or the sum that bears it out."""

from functools import cache
from math import comb, log2

from recursion_core.tracing import Scene

# Words of a slide, then words that must be in the captions or counters of its own run.
SHOWN = {
    "divide-and-conquer": [
        ("19, 37, 29 and then 23", "probe 19", "probe 37", "probe 29", "probe 23", "index 8"),
        ("the same 4 probes", "4 probes", "20 is not in the list"),
        ("drops the answer", "drops the answer, and returns None"),
        ("The range is 13 to 14", "(13 + 14) // 2 = 13"),
        ("The limit here is 50 calls", "50 calls are waiting"),
        ("17 comparisons and 15 calls", "17 comparisons", "15 calls", "2ᵃ and 2ᵇ tie"),
        ("split again and again", "Stack overflow"),
        ("Only 1.", "only 1 of 4"),
        ("the same 15 calls", "12 comparisons · 15 calls", "17 comparisons · 15 calls"),
        ("the right turns them round", "[fig, pear, apple, lime]", "[pear, fig, lime, apple]"),
        ("21 − 8 − 3 = 10", "21 − 8 − 3 = 10", "It is 903"),
        ("672, 2652 and 6164", "6164 − 672 − 2652", "14 multiplications"),
        ("the usual way, 22", "p1 + p2 = 22", "7 multiplications for the schoolbook’s 8"),
    ],
    "backtracking": [
        ("lands on (2, 1)", "(0, 1) is guarded", "(1, 1) is guarded", "queen on (2, 1)"),
        ("She moves to (3, 1)", "(3, 1)", "column 3 is guarded", "lift the queen from (0, 0)"),
        ("8 placements and 4 removals", "1 3 0 2", "8 placements", "4 removals"),
        ("9 nodes take 19 calls", "A is next", "9 visits", "19 calls"),
        ("12 lines from 12 calls", "12 lines", "12 calls"),
        ("reports 0 solutions", "reports 0 solutions"),
        ("It is 0 1 2 3", "0 1 2 3", "0 removals"),
        ("Five queens go down", "5 placements · 0 removals"),
        ("113 placements and 105", "0 4 7 5 2 6 1 3", "876 tests · 113 placements · 105 removals"),
        ("2,056 placements", "92 solutions", "12 up to symmetry", "2,056 placements"),
        ("fewer than the 10", "N = 6 has 4", "N = 5 has 10"),
        ("there are 14,200", "N = 12 has 14,200"),
        ("follows the top corridor", "walk(1, 7) returns False"),
        ("All the way to the start", "walk(1, 2) returns False"),
        ("True is handed back", "walk(5, 7) is a base case: it returns True"),
        ("a cell with no options", "returns []"),
        ("tries its other option", "options(0, 1) returns [1, 2]"),
        ("no more dead ends", "solve(0, 0) gives True"),
        ("which move lost", "O takes the top right", "X has three in a row"),
        ("the tree has 10 nodes", "centre is worth 3", "10 nodes"),
        ("91 is 7 × 13", "7 × 13"),
        ("calls 49 prime", "calls 49 prime"),
    ],
    "alpha-beta": [
        ("only b wins", "a is worth 4", "b is worth 9", "c is worth 0", "picks b"),
        ("Alice picks a, worth 3", "c is worth 2", "picks a, worth 3"),
        ("It picks c and returns 14", "picks c and returns 14"),
        ("7 of 9 leaves", "b is worth ≤2", "No cut", "7 of 9 leaves"),
        ("5 of 8 leaves", "a is worth 5", "d is worth ≥6", "b is worth ≤2", "5 of 8 leaves"),
        ("9 of 12 leaves", "picks c, worth 8", "9 of 12 leaves"),
        ("5 of 9 leaves", "5 of 9 leaves", "9 of 9 leaves · 0 cuts"),
        ("so a is worth 3, as before", "largest child is −3", "a is worth 3"),
        ("a comes to −19", "a is worth −19", "b is worth −2", "c is worth 5"),
        ("22 of 28 leaves", "c, worth 5", "22 of 28 leaves"),
        ("**294** leaves", "294 leaves", "190 of 1,372 leaves"),
        ("at about 5", "picks a, worth ≈5", "picks b, worth 3"),
        ("happens to pick column 5", "Yellow plays column 5"),
        ("only columns 2 and 5 are safe", "Only 2 and 5 are safe", "both ends open"),
        ("depth 3 picks column 4", "Column 4 is the best so far"),
        ("with the centre first 1,285", "1,285 nodes"),
    ],
    "dependency-cycles": [
        ("In what order can all seven", "7 nodes"),
        ("interfaces finishes first", "interfaces finishes next"),
        ("12 visits for 8 plug-ins", "12 visits", "8 finished"),
        ("Core, editor, files and git", "core, editor, files and git, in that order"),
        ("spell needs words", "“spell” needs “words”"),
        ("Three rounds", "3 rounds"),
        ("resources and the executable", "Rebuild resources and executable, and nothing else"),
        ("ships a stale executable", "objects and executable must be rebuilt too"),
        ("which only lead to the cycle", "from core up: core, db, auth"),
        ("that edge closes nothing", "It does not: core"),
        ("false alarm when db reaches core", "taken for a cycle"),
        ("only the left knows", "no cycle was reported"),
        ("until the stack overflows", "Stack overflow"),
        ("rings c too", "did not show c"),
        ("Three edges are enough", "3 edges"),
        ("forbids move 4", "the move is forbidden", "4 moves"),
        ("stops move 6", "6 moves, but the rule does not notice", "the move is forbidden"),
        ("Move 12", "stops move 12"),
    ],
}


def scene(demo, mistake=None, **options):
    return Scene(demo, options, mistake)


_THREE_MOVES = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
_WEB_APP = "app: ui core\nui: theme core\ncore: db log\ndb: auth\nauth: core"
_PLUG_INS = (
    "spell: editor words\ngit: editor files\nviewer: markup files\n"
    "editor: core\nmarkup: core\nfiles: core"
)
_INTERPRETER = (
    "main: parse eval\nparse: lex\nlex: parse\n"
    "eval: apply env\napply: eval macro\nmacro: eval\nenv: env"
)

# Words of a slide, a run that it does not show, and words that must be in that run.
ELSEWHERE = {
    "divide-and-conquer": [
        ("2 3 5 7 11 13 17 19 23 29 31 37 41 43 47", scene("binary-search"), "4 probes"),
        ("15 items, then 7, 3 and 1", scene("binary-search"), "15 items", "7 items", "3 items"),
        ("We delete mergesort’s", scene("mergesort", "no-base-case", items="4 1 3 2"), "overflow"),
        (
            "4, 6 and 7",
            scene("mergesort"),
            "[4, 7]. 2 comparisons",
            "[2ᵃ, 4, 5, 7]. 5 comparisons",
            "[2ᵇ, 6]. 7 comparisons",
            "[1, 2ᵇ, 3, 6]. 10 comparisons",
            "17 comparisons",
        ),
        ("early: 17", scene("mergesort", items="1 5 3 7 2 6 4 8"), "17 comparisons"),
        ("both take 12", scene("mergesort", items="1 2 3 4 5 6 7 8"), "place. 12 comparisons"),
        ("both take 12", scene("mergesort", items="8 7 6 5 4 3 2 1"), "place. 12 comparisons"),
        ("$a = 12$, $b = 34$, $c = 56$ and $d = 78$", scene("karatsuba"), "a = 12, b = 34, c = 56"),
        ("No, it takes 16", scene("karatsuba", schoolbook=True), "16 multiplications"),
        ("56 + 78 = 134", scene("karatsuba"), "46 × 134"),
        (
            "takes 64 multiplications",
            scene("strassen"),
            "49 multiplications for the schoolbook’s 64",
        ),
    ],
    "backtracking": [
        ("in a **corner**", scene("queens", find="all"), "1 3 0 2", "2 0 3 1", "has 2 solutions"),
        ("It finds no solution", scene("queens", "not-removed"), "reports 0 solutions"),
        ("Only 113", scene("queens", size=8), "· 113 placements · 105"),
        ("The 1 in the corner", scene("your-code", example="sudoku"), "(0, 0) returns [1, 3]"),
        (
            "both corners lose and all four edges draw",
            scene("tictactoe-search", board="X../.O./..X"),
            *(f"{corner} is worth −3" for corner in ("top right", "bottom left")),
            *(f"{edge} is worth 0" for edge in ("top middle", "bottom middle")),
            *(f"{edge} is worth 0" for edge in ("middle left", "middle right")),
        ),
        ("whether **91** is prime", scene("prime", number="91"), "91 is not prime"),
    ],
    "alpha-beta": [
        ("Five of the seven", scene("connect4-verdicts"), "Only 2 and 5 are safe"),
        ("It is worth at most 2", scene("game-tree", tree=_THREE_MOVES), "b is worth ≤2"),
        ("can see Red win", scene("connect4-verdicts", depth=3), "Column 1 is safe so far"),
        ("can see Red win", scene("connect4-verdicts", depth=4), "Column 1 loses"),
        ("column 4, which loses", scene("connect4-verdicts", moves="334"), "Column 4 loses"),
        ("2,801 nodes", scene("connect4-search", search="minimax"), "2,801 nodes"),
        ("visits 673", scene("connect4-search", order="left"), "673 nodes"),
        ("or 492", scene("connect4-search"), "492 nodes"),
        ("16,409", scene("connect4-search", moves="", depth=6, order="left"), "16,409 nodes"),
    ],
    "dependency-cycles": [
        ("the 9 edges", scene("dependencies", text=_PLUG_INS), "8 nodes and 9 edges"),
        ("form a **cycle**", scene("dependencies", text=_WEB_APP), "core → db → auth → core"),
        ("What about c?", scene("dependencies", text="a: b c\nb: a\nc: b"), "did not show c"),
        (
            "There are 4 cycles",
            scene("dependencies", text=_INTERPRETER),
            *("lex → parse", "apply → eval", "macro → eval", "env → env"),
        ),
    ],
}

_MILLION = 10**6
_LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


@cache
def _tictactoe_nodes(to_move=frozenset(), moved=frozenset()):
    if any(moved.issuperset(line) for line in _LINES):
        return 1
    empty = set("012345678") - to_move - moved
    return 1 + sum(_tictactoe_nodes(moved, to_move | {square}) for square in empty)


# Words of a slide whose figures are worked out here.
WORKED = {
    "divide-and-conquer": [
        f"at most {_MILLION.bit_length()} probes",
        f"{2**10:,} items need: 10",
        f"is about {round(log2(_MILLION))} million",
        f"All pairs: {round(comb(_MILLION, 2) / _MILLION, -1):,.0f} million",
        f"Split {12 * 10**2 + 34} × {56 * 10**2 + 78}",
        rf"ac \cdot 10^{len('1234')} + (ad + bc) \cdot 10^{len('34')} + bd",
        f"about $n^{{{log2(3):.2f}}}$",
        rf"\approx n^{{{log2(7):.2f}}}$",
        f"| $n^{{{log2(3):.2f}}}$",
        f"| $n^{{{log2(7):.2f}}}$",
        f"Those who say {7 * 8}",
    ],
    "backtracking": [
        f"$8^8$ = {8**8:,}",
        f"{round(113, -2)}\nOnly 113",
        f"the empty board it has {_tictactoe_nodes():,}",
    ],
    "alpha-beta": [
        f"really worth −{max(3, -4, 10, 20, -18, 3, 10)}",
        f"6 × 7 × 7 = **{6 * 7 * 7}**",
        f"minimax visits {sum(7**depth for depth in range(7)):,} nodes",
    ],
    "dependency-cycles": [],
}
