"""Adds up the results of matches: win rates with their intervals, and a league's standings."""
