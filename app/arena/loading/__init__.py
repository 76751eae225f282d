"""Finds the bots that a command line names (`entrants`), and loads those written in Python (`bots`)."""
