"""A table's life. It knows no truco: it sees every variant through `rules.game.Game`.

Pure steps from one `Room` to the next: `seating`, `play`, `presence`, `timing`.
What is made of a room: `frames` for sockets, `rows` for stores.
The I/O around them: `hub` is the way in, `registry` stores and then tells, `scheduler` acts when a time comes,
`tidying` lets go, and `cluster` keeps up with other nodes.
"""
