"""Scripts and helpers for working on Pato. None of this is shipped."""
