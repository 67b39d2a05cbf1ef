# expect: crash
from habits import prepare, save

config, text = prepare()
exec("def carve(cells): return cells and carve(cells - 1)\ncarve(config.width * config.height)")
save(config, text)
