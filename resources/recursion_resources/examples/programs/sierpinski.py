from turtle import forward, left

def triangle(size, depth):
    for side in range(3):
        if depth > 0:
            triangle(size / 2, depth - 1)
        forward(size)
        left(120)
