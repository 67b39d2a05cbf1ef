# expect: output
from habits import prepare, save

save(*prepare(), "a")
