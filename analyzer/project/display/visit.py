"""One run in which we watch the screen and press keys, as an evaluator does."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...model.grid import Grid
from ...running.idleness import ASKS_FOR_KEY
from ...running.session import ENTER, Session, State
from ...running.transcript import Crash, traceback_in
from ..program.campaign import Campaign
from ..program.keys import Key, Keyboard, offers_of
from ..program.menu import Offer
from ..program.plan import Trial
from ..program.run import OutputFile, launch_of, lay_out
from .frame import Frame, frame_of_window
from .terminal import Terminal

_SHOWS = re.compile(
    r"(?i)(?:show|display|draw|print|view|render|afficher|mostrar)\b(?!.*(?:path|sol))")


class Budget:
    """Seconds for one question about the display, which every visit draws on."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds


class Visit:
    def __init__(
        self, session: Session, output: OutputFile, terminal: Terminal, keyboard: Keyboard,
        budget: Budget,
    ) -> None:
        self.session, self.output, self.terminal = session, output, terminal
        self._keyboard, self._budget, self._limit = keyboard, budget, budget.left
        self.pressed: list[str] = []
        self.state: State = "cut"
        self._frames: list[Frame] | None = None

    def go_on(self) -> None:
        self._frames = None
        self.state = self.session.advance(self._limit)
        self._budget.left = self._limit - self.session.seconds

    def press(self, key: str) -> None:
        self.pressed.append(key)
        self.session.press(key)
        self.go_on()

    @property
    def is_waiting(self) -> bool:
        return self.state == "waiting" and self.session.seconds < self._limit

    @property
    def is_settled(self) -> bool:
        """What is on the screen is all that it meant to draw."""
        return self.state in ("waiting", "resting", "exited") and self.session.is_settled and (
            not self.terminal.is_lossy)

    @property
    def is_window(self) -> bool:
        return self.state == "waiting" and self.session.reads == "window"

    def frames(self) -> list[Frame]:
        if self._frames is None and self.is_window:
            self._frames = [frame_of_window(shot) for shot in self.session.windows(self._limit + 2)
                            if shot.data]
        elif self._frames is None:
            self._frames = [self.terminal.frame()]
        return self._frames

    def written(self) -> Grid | None:
        self.output.is_whole(looks_around=True)
        return self.output.maze.grid if self.output.maze else None

    def offers(self) -> list[Offer]:
        return offers_of(self.session)

    def words(self) -> list[str]:
        """That it has printed since the last key, each once."""
        return list(dict.fromkeys(
            re.findall("[a-z]{3,}", self.session.transcript.since_mark()[-2000:].lower())))

    def asks_to_go_on(self) -> bool:
        return ASKS_FOR_KEY.search(self.session.transcript.since_mark()[-600:]) is not None

    def printed(self) -> str:
        """Since the last key, with the files of a traceback named as in the project."""
        return self.session.transcript.since_mark().replace(f'"{self.session.server.work}/', '"')

    def crash(self) -> Crash | None:
        return traceback_in(self.printed())

    def key_toward_file(self) -> Key | None:
        return self._keyboard.next(self.session) if self.is_waiting else None

    def key_toward_picture(self) -> str | None:
        """For a program that has written its file, but shows a title or a menu first."""
        if not self.is_waiting:
            return None
        offers = self.offers()
        keys = [ENTER] * (self.asks_to_go_on() or not offers)
        keys += [offer.key for offer in offers if _SHOWS.match(offer.label)]
        keys += [offer.key for offer in offers if offer.purpose == "generate"]
        return next((key for key in keys if key not in self.pressed[-2:]), None)


@contextmanager
def visiting(
    campaign: Campaign, trial: Trial, budget: Budget, opening: Sequence[str] = (),
    is_fork: bool = False, watches: bool = True,
) -> Iterator[Visit]:
    """It has started, and has had the opening keys."""
    stage, layout, terminal = campaign.stage, lay_out(campaign.template, trial), Terminal()
    with stage.server(layout.files) as server:
        variables = {"MAZECHECK_PIXELS": "1"} if watches else {
            "MAZECHECK_HASTE": campaign.haste * is_fork}
        launch = launch_of(server, layout, trial, is_fork, **variables)
        with stage.session(server, launch._replace(echoes=True),
                           terminal.add if watches else None) as session:
            visit = Visit(session, OutputFile(server, layout.output, trial), terminal,
                          Keyboard(campaign.generates), budget)
            visit.go_on()
            for key in opening:
                if visit.is_waiting:
                    visit.press(key)
            yield visit
