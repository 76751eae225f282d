"""The table in a terminal, for `pato play`."""
