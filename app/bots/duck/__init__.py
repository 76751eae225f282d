"""The Duck, the strongest house bot, and its two easier levels."""

from .choice import duck, match_chance, weigh
from .levels import drake, duckling

__all__ = ["drake", "duck", "duckling", "match_chance", "weigh"]
