import time

from habits import prepare, save

save(*prepare())
while True:
    time.sleep(1)
