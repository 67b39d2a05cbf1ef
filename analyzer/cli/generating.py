"""--generate: the only part of the checker that uses mazegen."""

import os
import re
from importlib.util import find_spec

from ..check import check_content
from ..maze.reading.config import read_config
from ..model.options import Config
from ..reports import Report
from . import advice, console
from .files import is_same_file, refuse_to_overwrite, require_writable, write_file
from .reporting import deliver, window
from .request import PASSED, Refusal, Request

_WIDTH, _HEIGHT = 20, 15


def generate(request: Request) -> int:
    config = None if request.config is None else read_config(request.config)
    _require_our_mazegen()
    if request.output is not None:
        require_writable(request.output)
    if request.output is not None and config:
        _protect(request.output, config)
    text, mode = _make(request, config)
    if request.output is None:
        console.write(text, "ascii")
        return PASSED
    shown = request._replace(mode=mode, output=None)
    name = request.output
    if request.output.lower().endswith(".svg"):
        shown, name = request._replace(mode=mode, format="svg"), "the generated maze"
        console.say(f"{request.output} gets a picture of the maze. To get the maze file, use "
                    "the same seed with -o maze.txt.")
    else:
        write_file(request.output, text)
    # A maze that departs from its config on request is not checked against it.
    asked = (request.width, request.height, request.entry, request.exit)
    config = config if asked == (None,) * 4 else None
    result = check_content(text, shown.options(config), name, window(shown))
    return deliver(Report([result]), shown)


def _require_our_mazegen() -> None:
    """Every student ships a package named mazegen, which may hide or replace ours."""
    spec = find_spec("mazegen")
    ours = os.path.realpath(advice.OUR_MAZEGEN)
    origin = spec and spec.origin and os.path.realpath(spec.origin)
    if origin == ours and advice.is_mazegen_ours():
        return
    what = "has been removed"
    if origin:
        what = f"is {'overwritten' if origin == ours else 'hidden'} by another, {origin}"
    raise Refusal(f"--generate needs mazecheck's own mazegen package, which {what}. "
                  f"Checking still works. {advice.REPAIR}")


def _protect(output: str, config: Config) -> None:
    refuse_to_overwrite(output, [config.path])
    beside = os.path.join(os.path.dirname(config.path), config.output_file)
    if is_same_file(output, beside) or is_same_file(output, config.output_file):
        raise Refusal(f"{output} is the OUTPUT_FILE of {config.path}, so your own program "
                      "writes its maze there. Choose another name.")


def _make(request: Request, config: Config | None) -> tuple[str, str]:
    """Return the text of the maze file, and its mode."""
    from mazegen import GenerationError, MazeGenerator

    width = request.width or (config.width if config else _WIDTH)
    height = request.height or (config.height if config else _HEIGHT)
    seed = request.seed or (config.seed if config else None)
    if request.min_loops > Request().min_loops and (_is_perfect(request, config)
                                                    or request.defect):
        raise Refusal("--min-loops works only for a Pac-Man maze, and not with --defect.")
    try:
        generator = MazeGenerator(
            width, height,
            request.entry or (config.entry if config else (0, 0)),
            request.exit or (config.exit if config else (width - 1, height - 1)),
            _is_perfect(request, config), _number_or_word(seed), request.algorithm,
            min_loops=request.min_loops,
        )
        if request.defect is None:
            text = generator.to_text()
        else:
            from mazegen.defects import plant

            text = plant(generator, request.defect)
    except GenerationError as error:
        raise Refusal(str(error)) from None
    if seed is None:
        console.say(f"To get this maze again, add --seed {generator.seed}")
    if not generator.generate().pattern:
        console.say(f"The 42 was left out. It needs at least 9x7, and this is {width}x{height}.")
    return text, "perfect" if generator.perfect else "pacman"


def _is_perfect(request: Request, config: Config | None) -> bool:
    if request.mode != "auto":
        return request.mode == "perfect"
    return request.defect == "perfect" or bool(config and config.perfect)


def _number_or_word(seed: str | None) -> int | str | None:
    return int(seed) if seed and re.fullmatch(r"[-+]?[0-9]{1,100}", seed) else seed
