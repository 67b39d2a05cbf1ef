from habits import prepare, save

save(*prepare())
while True:
    int(input("1. Again  2. Colours > "))
