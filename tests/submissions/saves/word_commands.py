from habits import prepare, save

made = prepare()
while (word := input("> ")) != "sortir":
    if word == "ranger":
        save(*made)
    elif word == "autre":
        made = prepare(seed=None)
