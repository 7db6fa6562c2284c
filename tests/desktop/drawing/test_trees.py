from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from recursion_desktop.drawing.trees import tree_around, whole_tree

trees = st.recursive(st.just([]), lambda tree: st.lists(tree, max_size=6), max_leaves=40)


def children_in(tree):
    """A node is its list of turns from the root."""

    def children(node):
        subtree = tree
        for turn in node:
            subtree = subtree[turn]
        return [(*node, turn) for turn in range(len(subtree))]

    return children


def assert_apart(layout):
    for row in range(layout.rows):
        xs = [
            placed.x for placed in sorted(layout.nodes, key=lambda p: p.node) if placed.row == row
        ]
        assert all(0 < x < 1 for x in xs)
        assert all(b - a > 0.999 / layout.columns for a, b in pairwise(xs))


@given(trees)
def test_a_whole_tree_has_every_node_and_none_overlaps(tree):
    layout = whole_tree((), children_in(tree), 1000, 1000)
    assert len(layout.nodes) == str(tree).count("[")
    assert_apart(layout)
    assert whole_tree((), children_in(tree), layout.columns - 1, layout.rows) is None
    assert whole_tree((), children_in(tree), layout.columns, layout.rows - 1) is None


@given(trees, st.integers(2, 9), st.randoms())
def test_a_folded_tree_keeps_its_path_in_any_width(tree, columns, random):
    children, path = children_in(tree), [()]
    while children(path[-1]):
        path.append(random.choice(children(path[-1])))
    layout = tree_around(path, children, columns, len(path))
    assert set(path) <= {placed.node for placed in layout.nodes}
    assert all(p.folded == bool(children(p.node) and not p.children) for p in layout.nodes)
    assert_apart(layout)


def test_below_a_crowded_row_only_the_path_is_unfolded():
    tree = [[[[]], [[]]], [[[]], [[]]]]
    path = [(), (0,), (0, 1), (0, 1, 0)]
    layout = tree_around(path, children_in(tree), 3, 4)
    assert [placed.node for placed in layout.nodes if placed.row == 3] == [path[-1]]


def test_a_family_beside_an_edge_is_evenly_spaced():
    layout = tree_around([(), (3,)], children_in([[[]] * 7] * 4), 20, 3)
    xs = [placed.x for placed in layout.nodes if placed.row == 2]
    assert len({round(b - a, 9) for a, b in pairwise(xs)}) == 1


def test_a_family_too_wide_for_its_row_can_leave_margins():
    layout = tree_around([(), (4,)], children_in([[]] * 9), 5, 2, margins=True)
    root, *family = layout.nodes
    assert root.paged and family[0].left_out == 4
    assert [round(placed.x, 9) for placed in family] == [0.2, 0.4, 0.6, 0.8]
