"""The rules for one maze."""

from . import file, modes, pattern, route, walls

RULES = (
    file.Format(),
    file.MatchesConfig(),
    walls.Borders(),
    walls.Coherence(),
    pattern.Pattern(),
    route.Endpoints(),
    walls.Connectivity(),
    walls.OpenArea(),
    route.Path(),
    route.ShortestPath(),
    modes.Perfect(),
    modes.Loops(),
    modes.DeadEnds(),
    modes.CornersCentre(),
)
