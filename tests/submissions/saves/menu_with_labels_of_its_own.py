from habits import prepare, save

made = prepare()
while (choice := input("1. Credits\n2. Into the labyrinth\n3. Quit\n")) != "3":
    if choice == "2":
        save(*made)
