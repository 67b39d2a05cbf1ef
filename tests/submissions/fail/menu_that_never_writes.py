# expect: output
while input("[G]enerate  [S]ave  [Q]uit ") != "q":
    print("Done.")
