"""The Duck, the house bot worth beating."""

from .choice import duck

__all__ = ["duck"]
