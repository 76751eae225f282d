"""Argentine truco: the shared rounds and calls, with envido beside them."""
