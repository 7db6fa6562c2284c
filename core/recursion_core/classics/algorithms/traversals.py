"""Three walks of a binary tree. They differ only in when a node is visited."""

from recursion_core.classics.binary_tree import Node


def preorder(node: Node | None, out: list[str]) -> None:
    if node is None:
        return  # step: empty
    out.append(node.label)  # step: visit
    preorder(node.left, out)
    preorder(node.right, out)


def inorder(node: Node | None, out: list[str]) -> None:
    if node is None:
        return  # step: empty
    inorder(node.left, out)
    out.append(node.label)  # step: visit
    inorder(node.right, out)


def postorder(node: Node | None, out: list[str]) -> None:
    if node is None:
        return  # step: empty
    postorder(node.left, out)
    postorder(node.right, out)
    out.append(node.label)  # step: visit
