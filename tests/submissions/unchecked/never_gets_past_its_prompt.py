# expect: asks for input
from habits import prepare, save

while input("Password? ") != "42":
    pass
save(*prepare())
