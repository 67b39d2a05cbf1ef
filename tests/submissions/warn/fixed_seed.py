# expect: seed
from habits import prepare, save

save(*prepare(SEED="42"))
