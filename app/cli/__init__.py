"""The `pato` command: one module a command."""
