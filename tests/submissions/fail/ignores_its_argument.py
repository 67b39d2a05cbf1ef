# expect: output
from habits import prepare, save

save(*prepare("config.txt"))
