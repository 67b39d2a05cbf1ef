import os
import threading
import time
import tty

from habits import prepare, save

made, keys = prepare(), []
tty.setcbreak(0)
threading.Thread(target=lambda: keys.append(os.read(0, 1)), daemon=True).start()
print("[W] Write the maze")
while not keys:
    time.sleep(0.01)
if keys == [b"w"]:
    save(*made)
