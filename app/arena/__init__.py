"""Bots against bots with no server, on the real rules and with the frames of a live seat.

- `match` plays one seeded match; `frames` builds what its bots see, and `recorder` writes down its hands.
- `duel` plays many matches between two trusted bots, in this process.
- `plan` lists the matches of a `pato arena` run. `loading/` finds its bots, `workers/` plays the matches in other
  processes, and `results/` adds them up.
"""
