from dataclasses import dataclass

@dataclass
class Node:
    value: int
    next: "Node" = None

chain = Node(1, Node(2, Node(3, Node(4))))

def reverse(node):
    if node.next is None:
        return node
    head = reverse(node.next)
    node.next.next = node
    node.next = None
    return head
