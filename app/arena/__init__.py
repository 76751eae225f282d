"""Bots against bots with no server, on the real rules and with the frames of a live seat.

- `match` plays one seeded match on the rules; `frames` builds what its bots see, and `recorder` writes it down.
- `duel` plays many matches between two trusted bots, in this process.
- `plan` lists the matches of a `pato arena` run. `loading/` finds its bots, `seats/` runs each in a process of its own,
  `workers/` referees on every core, and `results/` adds up. `alone` plays one of those matches in this process.
"""
