from turtle import forward, left

def koch(size, depth):
    if depth == 0:
        forward(size)
        return
    for angle in (60, -120, 60, 0):
        koch(size / 3, depth - 1)
        left(angle)
