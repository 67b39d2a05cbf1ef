# expect: bad-config
import sys

from settings import Config

from habits import prepare, save

if sys.argv[1:]:
    Config(sys.argv[1])
save(*prepare())
