"""The Duck, the strongest house bot, and its two easier levels."""

from .choice import drake, duck, duckling, match_chance, weigh

__all__ = ["drake", "duck", "duckling", "match_chance", "weigh"]
