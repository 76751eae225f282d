"""The coach: the Duck's move on a seat's own frame, with a reason that is true."""

from .advice import advise

__all__ = ["advise"]
