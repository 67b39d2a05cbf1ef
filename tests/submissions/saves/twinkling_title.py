import random
import select
import tty

from habits import prepare, save

config, text = prepare()
tty.setcbreak(0)
while not select.select([0], [], [], 0.1)[0]:
    print("\r" + " " * random.randrange(99) + "* press any key", end="", flush=True)
save(config, text)
