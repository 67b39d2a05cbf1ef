import os
import time

from habits import prepare, save

input("Press Enter to start")
config, text = prepare()
for frame in range(100):
    os.system("clear")
    time.sleep(5)
save(config, text)
