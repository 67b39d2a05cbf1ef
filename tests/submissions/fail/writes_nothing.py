# expect: output
print("Maze saved!")
