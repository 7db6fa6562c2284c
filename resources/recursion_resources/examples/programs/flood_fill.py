grid = [list(row) for row in [
    "#########",
    "#   #   #",
    "#   ##  #",
    "##   #  #",
    "#    #  #",
    "#########"]]

def fill(row, col):
    if grid[row][col] != " ":
        return
    grid[row][col] = "o"
    fill(row - 1, col)
    fill(row, col + 1)
    fill(row + 1, col)
    fill(row, col - 1)
