"""The Duck, the strongest house bot."""

from .choice import duck

__all__ = ["duck"]
