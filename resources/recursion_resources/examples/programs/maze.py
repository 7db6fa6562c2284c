maze = [list(row) for row in [
    "#########",
    "#     # #",
    "# ### # #",
    "#   #   #",
    "### #####",
    "#      E#",
    "#########"]]

def walk(r, c):
    if maze[r][c] == "E":
        return True
    if maze[r][c] != " ":
        return False
    maze[r][c] = "o"
    if (walk(r, c+1) or walk(r+1, c) or
        walk(r, c-1) or walk(r-1, c)):
        return True
    maze[r][c] = "x"  # A dead end.
    return False
