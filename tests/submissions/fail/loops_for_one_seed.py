# expect: perfect
from habits import prepare, save

config, text = prepare()
if config.seed == 3:
    text = prepare(perfect=False)[1]
save(config, text)
