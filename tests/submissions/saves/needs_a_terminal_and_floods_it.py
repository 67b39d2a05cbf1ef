import sys

from habits import prepare, save

config, text = prepare()
assert sys.stdout.isatty() and open("/dev/tty")
print("#" * 300_000)
save(config, text)
