# expect: crash
import os

from habits import prepare, save

save(*prepare())
os.abort()
