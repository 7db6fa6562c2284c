"""Fill in a game tree, and judge the columns of a Connect 4 board."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from recursion_core.games.connect4 import position as connect4
from recursion_core.games.connect4.searching import game_to_search
from recursion_core.games.connect4.verdicts import judge
from recursion_core.games.search_demo import SearchDemo
from recursion_core.games.search_tree import Node, Value, written
from recursion_core.games.tictactoe import board as tictactoe
from recursion_core.games.tictactoe.game import WIN
from recursion_core.games.tictactoe.search_demo import TicTacToeSearchDemo
from recursion_core.games.trees import tree as trees
from recursion_core.games.trees.demo import TreeDemo
from recursion_core.games.trees.generating import NUMBERS, OUTCOMES
from recursion_core.games.trees.text import write_tree
from recursion_core.progress import Progress
from recursion_core.tasks.task import Blank, Board, Branch, Chance, Kind, Table, Task, Tree
from recursion_core.tracing import Ending, Recording, Scene

_MOST_LEAVES, _MOST_LEVELS = 28, 5
_MOST_BOARDS = 12  # Side by side.
_MOST_EMPTY_SQUARES = 4
_DEPTHS = range(2, 5)  # That can be seen without a board to play on.


def _rule(demo: SearchDemo[Any]) -> str:
    first, second = demo.players
    if demo.options.negamax:
        rule = (
            "Use negamax: every value is for the player who has just moved, so a node is worth "
            "minus the largest of its children."
        )
        cut = "its largest child so far is at least β"
        window = "A child gets −β and −α as its α and β, and α rises to the largest child so far."
    else:
        rule = f"{first} takes the largest child, and {second} the smallest."
        cut = "α ≥ β"
        window = f"α is the most that {first} is sure of so far, and β the least for {second}."
    if not demo.options.prunes:
        return f"{rule} Write in the value of every node."
    return (
        f"{rule} Search from left to right with alpha-beta, from α = −∞ and β = ∞. {window} "
        f"A node skips its other children as soon as {cut}.\n"
        "Write in each node that is reached the value that it returns, with ≤ or ≥ if the search "
        "has learnt only a bound. Cross out every branch that is skipped."
    )


def _levels(demo: SearchDemo[Any], count: int) -> tuple[str, ...]:
    aims = ("", "") if demo.options.negamax else ("\n(max)", "\n(min)")
    sides = (not demo.tree.is_alices_level(level) for level in range(count))
    return tuple(demo.players[side] + aims[side] for side in sides)


def _ends(demo: SearchDemo[Any], node: Node) -> Iterator[Node]:
    children = demo.tree.children(node)
    if not children:
        yield node
    for child in children:
        yield from _ends(demo, child)


def _value(demo: SearchDemo[Any], node: Node) -> str:
    value: Value | None = demo.tree.value(node, len(demo.tree.trace))
    return value.relation + written(value.number) if value else ""


def _best_child(demo: SearchDemo[Any]) -> Node:
    root = demo.tree.root
    sign = 1 if demo.options.negamax or root.is_alices else -1
    searched = [child for child in demo.tree.children(root) if child.call]
    return max(searched, key=lambda child: sign * child.call.result if child.call else 0)


def _name_of_search(demo: SearchDemo[Any]) -> str:
    if demo.options.prunes:
        return "alpha-beta, as negamax" if demo.options.negamax else "alpha-beta"
    return "negamax" if demo.options.negamax else "minimax"


def _game_tree(recording: Recording[TreeDemo], _: Chance | None) -> Task | None:
    demo = recording.demo
    if not (2 <= demo.leaves <= _MOST_LEAVES and demo.depth <= _MOST_LEVELS):
        return None
    shapes: tuple[Literal["box", "circle", "up", "down"], ...] = (
        ("down", "up") if demo.options.triangles else ("circle", "box")
    )

    def label(leaf: Node) -> str:
        return written(demo.true_value(leaf).number)

    def branch(node: Node) -> Branch:
        children = tuple(map(branch, demo.tree.children(node)))
        name, skipped = demo.node_label(node), not node.call
        if not children:
            return Branch(label(node), name=name, skipped=skipped)
        return Branch("", _value(demo, node), children, shapes[node.is_alices], name, None, skipped)

    tree = Tree(branch(demo.tree.root), _levels(demo, demo.depth))
    read = [label(leaf) for leaf in _ends(demo, demo.tree.root) if leaf.call]
    best = _best_child(demo)
    blanks = [Blank("The root’s best move (the first, on a tie):", demo.name_at(best.path))]
    if demo.options.prunes:
        blanks.append(Blank("The leaves that are read, in order:", ", ".join(read)))
    leaves = ""
    if demo.has_outcomes and not demo.options.negamax:
        meanings = (f"{value} means {name}" for value, name in demo.outcome_names.items())
        leaves = f"At a leaf, {', '.join(meanings)}. "
    elif demo.depth < demo.shown.height:
        leaves = "The tree is cut off at a depth limit, where estimates stand in for values. "
    mover = demo.players[not demo.alice_starts]
    return Task(
        title=f"Fill in the tree: {_name_of_search(demo)}",
        statement=f"{mover} moves at the root. {leaves}{_rule(demo)}",
        figures=(tree,),
        blanks=tuple(blanks),
        effort=len(read),
        form=len(read) < demo.leaves,
        goal=f"find the value of this tree’s root by {_name_of_search(demo)}",
        input=(Tree(_unanswered(tree.root), tree.levels),),
    )


def _unanswered(branch: Branch) -> Branch:
    children = tuple(child and _unanswered(child) for child in branch.children)
    return replace(branch, answer="", skipped=False, children=children)


def _other_leaves(recording: Recording[TreeDemo], chance: Chance) -> Scene:
    demo = recording.demo
    has_negatives = any((node.label or 0) < 0 for _, node in demo.shown.walk())
    values = [n for n in NUMBERS if has_negatives or n >= 0]

    def relabelled(tree: trees.Tree) -> trees.Tree:
        label = None if tree.label is None else chance.pick(OUTCOMES if keeps_outcomes else values)
        return trees.Tree(tuple(map(relabelled, tree.children)), label, tree.name)

    keeps_outcomes = demo.has_outcomes and not demo.options.negamax
    return recording.scene.but(tree=write_tree(relabelled(demo.shown)))


def _tictactoe_tree(recording: Recording[TicTacToeSearchDemo], _: Chance | None) -> Task | None:
    demo = recording.demo
    if demo.depth > _MOST_EMPTY_SQUARES or demo.options.remember:
        return None
    ends = list(_ends(demo, demo.tree.root))
    if not 2 <= len(ends) <= _MOST_BOARDS or recording.trace.ending is not Ending.RESULT:
        return None

    def branch(node: Node) -> Branch:
        board = Board("tictactoe", tuple(tictactoe.write_board(node.position).split("/")))
        children = tuple(map(branch, demo.tree.children(node)))
        return Branch("", _value(demo, node), children, board=board, skipped=not node.call)

    first, second = demo.players
    worth = f"{WIN} less the number of marks on the board"
    score = f"A win for {first} is worth {worth}, and a win for {second} minus that."
    if demo.options.negamax:
        score = f"To the player who has just won, a board is worth {worth}."
    tree = Tree(branch(demo.tree.root), _levels(demo, max(len(end.path) for end in ends)))
    best = tictactoe.square_name(_best_child(demo).path[-1])
    return Task(
        title="Fill in the tic-tac-toe tree",
        statement=f"{first} is to move. {score} A draw is worth 0. {_rule(demo)}",
        figures=(tree,),
        blanks=(Blank(f"{first}’s best move (the first, on a tie):", best),),
        effort=len(recording.trace.call_first),
        goal=f"find the value of the top board by {_name_of_search(demo)}. {score[:-1]}",
        input=(Tree(_unanswered(tree.root), tree.levels),),
    )


def _other_board(recording: Recording[TicTacToeSearchDemo], chance: Chance) -> Scene:
    position = tictactoe.EMPTY
    for _ in range(recording.demo.game.start.bit_count()):
        if moves := tictactoe.legal_moves(position):
            position = tictactoe.play(position, chance.pick(moves))
    return recording.scene.but(board=tictactoe.write_board(position))


def _judge_columns(recording: Recording[Any], _: Chance | None) -> Task | None:
    depth, position = recording.demo.options.depth, game_to_search(recording.demo.options).start
    if depth not in _DEPTHS or connect4.is_over(position):
        return None
    verdicts = judge(position, depth, Progress())
    kinds = sorted(verdict.kind for verdict in verdicts.values())
    if kinds[0] == kinds[-1]:
        return None
    marks = {connect4.FIRST: "X", connect4.SECOND: "O", None: "."}
    rows = (
        "".join(marks[connect4.owner(position, column, row)] for column in connect4.COLUMNS)
        for row in reversed(connect4.ROWS)
    )
    mover, columns = connect4.player_to_move(position), sorted(verdicts)
    words = {"wins": "wins", "loses": "loses", "draws": "draws", "open": "cannot tell"}
    answer = [
        (words[v.kind], ", ".join(map(str, v.line)) if v.moves else "")
        for v in (verdicts[column] for column in columns)
    ]
    colour = "black" if mover == connect4.FIRST else "white"
    header = ("Column", "Wins, loses, cannot tell?", "Moves that show it")
    return Task(
        title="Judge the columns in Connect 4",
        statement=(
            "A disc drops to the bottom of its column, and four in a row, a column or a diagonal "
            f"win. It is the turn of {connect4.SIDES[mover]}, who has the {colour} discs. "
            f"Look {depth} discs ahead, this one included, with both sides playing their best. "
            "Does each column force a win, or "
            "allow a forced loss, or can you not tell so soon?"
        ),
        figures=(
            Board("connect4", tuple(rows)),
            Table([header, *((str(column),) for column in columns)], answer),
        ),
        remark="Other moves may show the same.",
        form=tuple(kinds),
    )


def _other_game(recording: Recording[Any], chance: Chance) -> Scene:
    """The same game, moved along the board or mirrored."""
    moves = [int(move) for move in recording.demo.options.moves if move.isdecimal()]
    shift = chance.between(1 - min(moves), connect4.WIDTH - max(moves))
    columns = chance.pick([connect4.COLUMNS, connect4.COLUMNS[::-1]])
    return recording.scene.but(moves="".join(str(columns[move + shift - 1]) for move in moves))


KINDS = (
    Kind("game-tree", ("game-tree",), _game_tree, _other_leaves),
    Kind("tictactoe", ("tictactoe-search",), _tictactoe_tree, _other_board),
    Kind("connect4", ("connect4-search", "connect4-verdicts"), _judge_columns, _other_game),
)
