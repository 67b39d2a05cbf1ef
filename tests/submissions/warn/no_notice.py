# expect: pattern-notice
import contextlib
import io

from habits import prepare, save

with contextlib.redirect_stdout(io.StringIO()):
    save(*prepare())
