from habits import prepare, save

config, text = prepare()
while input("1. Show\n7. Quit\n") != "7":
    print(text)
save(config, text)
