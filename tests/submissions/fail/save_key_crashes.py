# expect: crash
from habits import prepare, save

config, text = prepare()
while (choice := input("1) Save to file\n0) Exit\n")) != "0":
    if choice == "1":
        save(config.output_file, text)
