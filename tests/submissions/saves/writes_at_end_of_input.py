import sys

from habits import prepare, save

config, text = prepare()
while sys.stdin.readline():
    print(text)
save(config, text)
