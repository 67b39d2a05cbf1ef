from habits import prepare, save

made = prepare()
while (choice := input("1. Generate with a seed\n2. Begin\n3. Quit\n")) != "3":
    if choice == "1":
        save(*prepare(seed=5))
    elif choice == "2":
        save(*made)
