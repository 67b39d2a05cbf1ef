# expect: output
import os

for _ in range(300):
    if not os.fork():
        os._exit(0)
