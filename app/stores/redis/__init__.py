"""`redis://`: one Redis or Valkey that many nodes share."""
