"""Loads the bots that a command line names. Start at `bots.load`."""
