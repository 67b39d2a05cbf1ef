from habits import prepare, save

text = ""
while (choice := input("1) Generate\n2) Save to file\n0) Exit\n")) != "0":
    if choice == "1":
        config, text = prepare()
    elif choice == "2" and text:
        save(config, text)
