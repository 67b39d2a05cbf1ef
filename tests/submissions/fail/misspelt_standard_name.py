# expect: crash
import random

print(random.randInt(1, 2))
