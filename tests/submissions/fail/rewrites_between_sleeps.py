# expect: output
# options: --timeout 0.6 --mode perfect --only output
import time

from habits import prepare, save

made = prepare()
while True:
    save(*made)
    time.sleep(9)
