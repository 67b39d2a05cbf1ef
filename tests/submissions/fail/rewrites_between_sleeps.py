# expect: output
# options: --timeout 1 --only output
import time

from habits import prepare, save

made = prepare()
while True:
    save(*made)
    time.sleep(9)
