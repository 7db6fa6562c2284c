from dataclasses import dataclass

@dataclass
class Node:
    key: int
    left: "Node" = None
    right: "Node" = None

def insert(t, key):
    if t is None:
        return Node(key)
    if key < t.key:
        t.left = insert(t.left, key)
    else:
        t.right = insert(t.right, key)
    return t

def build(keys):
    root = None
    for key in keys:
        root = insert(root, key)
    return root
