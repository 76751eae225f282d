"""Adds up the results of matches, keeps a league's progress, and writes its standings as files."""
