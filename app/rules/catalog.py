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

VARIANTS: dict[str, Variant] = {}
"""Filled by `register`. Requests, schemas, bots and tests read it, and keep no list of their own."""
_ENGINES: dict[Variant, type[Engine]] = {}
_DEFAULT_RULES = HouseRules()


def register(variant: Variant, engine: type[Engine]) -> None:
    """Adds a variant, played by `engine`. Raises `ImpossibleSetup` if its name is taken or a table cannot be dealt."""
    if variant.name in VARIANTS:
        raise ImpossibleSetup(f"there is already a variant named {variant.name}")
    most = (len(variant.deck) - variant.has_vira) // 3
    if not variant.seats or any(seats not in range(2, most + 1, 2) for seats in variant.seats):
        raise ImpossibleSetup(f"a table of {variant.name} needs an even number of seats, and three cards for each")
    VARIANTS[variant.name], _ENGINES[variant] = variant, engine


register(PAULISTA, BrazilianEngine)
register(MINEIRO, BrazilianEngine)
register(SIMPLIFICADO, BrazilianEngine)
register(ARGENTINO, ArgentineEngine)


def seat_counts() -> list[int]:
    """Every number of seats that some variant allows."""
    return list(dict.fromkeys(seats for variant in VARIANTS.values() for seats in variant.seats))


def last_seat() -> int:
    """The highest seat number at the largest table."""
    return max(seat_counts()) - 1


@cache
def game_for(name: str, players: int | None = None, rules: HouseRules = _DEFAULT_RULES) -> Game:
    """The game on these terms, by default with the variant's usual seats. Raises `ImpossibleSetup` if there is none."""
    variant = VARIANTS.get(name)
    if variant is None:
        raise ImpossibleSetup(f"the variant must be one of {', '.join(VARIANTS)}")
    usual, *others = variant.seats
    if players not in (None, *variant.seats):
        raise ImpossibleSetup(" or ".join([f"a table has {usual} seats", *map(str, others)]))
    if rules.target is not None and rules.target not in variant.targets:
        raise ImpossibleSetup(f"the target of {name} is {' or '.join(map(str, variant.targets))}")
    return Game(_ENGINES[variant](variant, players or usual, rules))
