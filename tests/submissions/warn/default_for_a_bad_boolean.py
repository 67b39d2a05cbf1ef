# expect: bad-config
from pathlib import Path

from habits import prepare, save

config = Path("config.txt")
if config.is_file():
    config.write_bytes(config.read_bytes().replace(b"maybe", b"True"))
save(*prepare())
