"""The games, as values and pure functions: no I/O, no clock and no randomness. `catalog.game_for` is the way in."""
