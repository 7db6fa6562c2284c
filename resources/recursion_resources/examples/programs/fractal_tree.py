from turtle import *

setheading(90)

def tree(size, depth):
    if depth == 0:
        return
    pensize(depth)
    forward(size)
    left(30)
    tree(size * 3 // 4, depth - 1)
    right(60)
    tree(size * 3 // 4, depth - 1)
    left(30)
    penup()
    back(size)
    pendown()
