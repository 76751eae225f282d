"""Every variant by name, and the engine that plays it."""

from functools import cache

from .argentine.cards import ARGENTINO
from .argentine.engine import ArgentineEngine
from .brazilian.engine import BrazilianEngine
from .brazilian.variants import MINEIRO, PAULISTA, SIMPLIFICADO
from .engine import Engine
from .errors import ImpossibleSetup
from .game import Game
from .options import HouseRules
from .variant import Variant

_ENGINES: dict[Variant, type[Engine]] = {
    PAULISTA: BrazilianEngine,
    MINEIRO: BrazilianEngine,
    SIMPLIFICADO: BrazilianEngine,
    ARGENTINO: ArgentineEngine,
}
VARIANTS: dict[str, Variant] = {variant.name: variant for variant in _ENGINES}
_DEFAULT_RULES = HouseRules()


@cache
def game_for(name: str, players: int = 4, rules: HouseRules = _DEFAULT_RULES) -> Game:
    """The game that a table on these terms plays. Raises `ImpossibleSetup` if there is none."""
    variant = VARIANTS.get(name)
    if variant is None:
        raise ImpossibleSetup(f"the variant must be one of {', '.join(VARIANTS)}")
    if players not in (2, 4):
        raise ImpossibleSetup("a table has 4 seats or 2")
    if rules.target is not None and rules.target not in variant.targets:
        raise ImpossibleSetup(f"the target of {name} is {' or '.join(map(str, variant.targets))}")
    return Game(_ENGINES[variant](variant, players, rules))
