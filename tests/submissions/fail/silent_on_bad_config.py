# expect: output bad-config
from habits import prepare, save

try:
    save(*prepare())
except SystemExit:
    pass
