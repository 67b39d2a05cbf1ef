# expect: crash bad-config
import random

print(random.randInt(1, 2))
