# expect: crash
from habits import prepare, save


def carve(cells):
    return cells and carve(cells - 1)


config, text = prepare()
carve(int(config["WIDTH"]) * int(config["HEIGHT"]))
save(config, text)
