from habits import prepare, save

made = prepare()
while (key := input("1. New maze\n2. Store maze and solution\n3. Quit\n")) != "3":
    if key == "1":
        made = prepare(seed=None)
    elif key == "2":
        save(*made)
