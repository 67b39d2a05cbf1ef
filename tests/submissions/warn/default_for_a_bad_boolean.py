# expect: bad-config
from pathlib import Path

from habits import prepare, save

config = Path("config.txt")
if config.exists():
    config.write_text(config.read_text().replace("maybe", "True"))
save(*prepare())
