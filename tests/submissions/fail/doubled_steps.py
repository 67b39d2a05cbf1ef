# expect: path
from habits import prepare, save

config, text = prepare()
*lines, path = text.splitlines()
save(config, "\n".join([*lines, "".join(step * 2 for step in path), ""]))
