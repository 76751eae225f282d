"""Pato, the Truco server."""
