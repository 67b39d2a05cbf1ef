"""All that is asked of one run. The runner fills it in, and the hook reads it in current.py."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# One run of a batch: its config, its entropy, and whether it ends when its maze file is closed.
Job = tuple[bytes, int, bool]


class Request(NamedTuple):
    """Its values are plain data, so that any Python can read them."""

    # The process.
    command: Sequence[str] = ()
    variables: Mapping[str, str] = {}
    folder: str = ""  # where it starts, within the copy
    is_fork: bool = False  # of the server's Python; otherwise it is a new process
    terminal: tuple[int, int] = (250, 100)  # columns and lines
    echoes: bool = False  # the terminal shows what is typed, as a person's does

    # What the hook needs to know and to do.
    config: str = ""  # the full path of its config
    output: str = ""  # the full path of its maze file
    entropy: int = 0  # decides what `random` and `os.urandom` give if it sets no seed
    clock_ahead: float = 0.0  # seconds that a person would have spent on earlier starts
    real_sleeps: bool = False
    draws_windows: bool = False  # the stand-in for mlx keeps the pixels
    reports_imports: bool = False  # so that the server can load them before it forks
    reports_close: bool = False  # of its maze file
    count_work_up_to: int = 0  # see work.py
    find_place: str = ""  # see places.py

    # A batch: the program is forked once for each job, where it first opens its config.
    jobs: Sequence[Job] = ()
    seconds_per_job: float = 0.0
    typed_lines: Sequence[bytes] = ()  # each job finds them on sys.stdin

    # The server fills in the rest.
    root: str = ""  # the copy of the project
    temp: str = ""  # its temporary folder
    import_path: Sequence[str] = ()  # folders to add to sys.path
    as_is: bool = False  # no stand-in is used at all
    sandbox: str = ""  # "bubblewrap" or "landlock"
    cannot_rename: bool = False  # between folders; see moves/
    xvfb: str = ""  # the program that gives it a display of its own
    limits: Mapping[str, int] = {}  # by their names in the module `resource`
    preload_modules: Sequence[str] = ()
    preload_sources: Sequence[str] = ()
