# expect: seed
from habits import prepare, save

save(*prepare(seed=None))
