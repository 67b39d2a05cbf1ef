# expect: output
import sys

from habits import prepare, save

config, text = prepare()
if config.seed == 3:
    sys.exit("Error: the 42 pattern does not fit")
save(config, text)
