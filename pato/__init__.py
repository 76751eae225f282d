"""Play at a Pato table from Python."""
