# expect: bad-config
import os

from habits import prepare, save

input("Appuyez sur la touche")
if os.path.isfile("config.txt") and b"=abc" in open("config.txt", "rb").read():
    int("")
save(*prepare())
