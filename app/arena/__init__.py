"""Bots against bots, in-process, on the real rules and the frames of a live seat."""
