import time

from habits import prepare, save

made = prepare()
for _ in range(300):
    time.sleep(1)
save(*made)
