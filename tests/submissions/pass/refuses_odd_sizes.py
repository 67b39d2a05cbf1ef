# expect:
from habits import prepare, save

config, text = prepare()
if 13 <= int(config["WIDTH"]) <= 50:
    save(config, text)
else:
    print("WIDTH must be between 13 and 50")
