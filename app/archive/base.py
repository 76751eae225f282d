"""What both sides of the archive's threads share: the limits of a call, and its failure."""

THREADS = 4
PATIENCE = 10.0
"""Seconds that a call waits for the database."""


class ArchiveError(Exception):
    """The archive cannot do that now. A write that raises this may or may not have happened."""
