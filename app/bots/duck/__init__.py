"""The Duck, the house bot worth beating."""

from app.bots.duck.choice import duck

__all__ = ["duck"]
