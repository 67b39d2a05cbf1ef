# expect:
import contextlib
import io
import sys

from habits import prepare, save

with contextlib.redirect_stdout(io.StringIO()) as said:
    save(*prepare()) if len(sys.argv) == 2 else sys.exit("Name a config")
sys.stdout.write(said.getvalue().strip())
sys.stdin.read(1)
