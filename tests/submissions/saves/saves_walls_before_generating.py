from habits import prepare, save

config, made = prepare()
text = ("F" * config.width + "\n") * config.height + made[made.index("\n\n") + 1:]
while (choice := input("1) Generate\n2) Save to file\n0) Exit\n")) != "0":
    if choice == "1":
        text = made
    elif choice == "2":
        save(config, text)
