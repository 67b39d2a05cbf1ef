# expect: crash
from habits import prepare, save

save(*prepare())
print({}["walls"])
