# expect: bad-config
import os
from pathlib import Path

from habits import prepare, save

config = Path("config.txt")
if config.is_file() and os.access(config, os.R_OK):
    config.write_bytes(config.read_bytes().replace(b"PERFECT=abc", b"PERFECT=True"))
save(*prepare())
