# expect: output
# options: --timeout 0.6 --mode perfect
from select import select

from habits import prepare, save

config, text = prepare()
while True:
    save(config, text)
    select([], [], [], 0.05)
