import time

from habits import prepare, save

save(*prepare(perfect=True))
time.sleep(3)
save(*prepare())
