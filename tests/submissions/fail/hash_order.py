# expect: seed
from habits import prepare, save

config, text = prepare()
order = "".join({"north", "east", "south", "west"})
save(*prepare(seed=f"{config.seed}{order}") if config.width > 8
     else (config, text))
