# expect: output
import sys
from pathlib import Path

from habits import prepare, save

made = prepare()
if "# x = column" in Path(sys.argv[1]).read_text():
    sys.exit("Error: unknown key")
save(*made)
