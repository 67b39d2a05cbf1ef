# expect: format
from habits import prepare, save

config, text = prepare()
save(config, text.rstrip("NESW\n") + "\n")
