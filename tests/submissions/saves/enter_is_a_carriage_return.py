import os
import tty

from habits import prepare, save

config, text = prepare()
print("Hit Enter")
tty.setraw(0)
while os.read(0, 1) != b"\r":
    pass
save(config, text)
