# expect: needs a newer Python
from typing import NotInventedYet

print(NotInventedYet)
