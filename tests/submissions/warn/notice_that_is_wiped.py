# expect: pattern-notice
import os

from habits import prepare, save

save(*prepare())
os.system("clear")
input("1. Again  2. Quit")
