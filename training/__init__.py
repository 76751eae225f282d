"""Trains the Duck's networks. The server needs only the files that this writes."""
