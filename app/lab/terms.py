"""Turns a variant and house rules, as a person typed them, into a game."""

from collections.abc import Mapping

import msgspec

from ..rules.catalog import game_for
from ..rules.errors import ImpossibleSetup
from ..rules.game import Game
from ..rules.options import HouseRules


def checked_game(variant: str, players: int, rules: Mapping[str, object]) -> Game:
    """Raises `ImpossibleSetup`, with the cause, unless a table could be made on these terms."""
    known = HouseRules.__struct_fields__
    for name in rules:
        if name not in known:
            raise ImpossibleSetup(f"{name} is not a house rule: they are {', '.join(known)}")
    options = game_for(name := variant.strip().lower(), players).variant.options
    try:
        return game_for(name, players, msgspec.convert(rules, HouseRules))
    except msgspec.ValidationError as error:
        wrong = next(option for option in rules if f"$.{option}" in str(error))
        if wrong not in options:
            raise ImpossibleSetup(f"{wrong} is not a house rule of {name}") from None
        choices = " or ".join(map(repr, options[wrong]))
        raise ImpossibleSetup(f"{wrong} must be {choices}, not {rules[wrong]!r}") from None
