# expect: asks for input
from habits import prepare, save

while input("Password? ")[::-1] != str(6 * 7):
    pass
save(*prepare())
