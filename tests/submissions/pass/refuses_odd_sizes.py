# expect:
from habits import prepare, save

config, text = prepare()
if 10 <= config.width <= 50:
    save(config, text)
else:
    print("WIDTH must be between 10 and 50")
