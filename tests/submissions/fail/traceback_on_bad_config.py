# expect: crash bad-config
from correct import maze_text, read_config
from habits import save

config = read_config("config.txt")
save(config, maze_text(config))
