"""A table's life. It knows no truco: it sees every variant through `rules.game.Game`.

Pure: `room` and `events` are values, `steps` go from one room to the next, `views` make frames and `codec` makes rows.
The rest waits: `lobby`, `hub`, `connections` and `polling` are the ways in, `registry` stores and then tells,
`scheduler` acts when a time comes, `expiry` ends a table, and `cluster` keeps up with other nodes.
"""
