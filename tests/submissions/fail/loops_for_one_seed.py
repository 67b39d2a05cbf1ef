# expect: perfect
from habits import prepare, save

config, text = prepare()
if config["SEED"] == "3":
    text = prepare(PERFECT="False")[1]
save(config, text)
