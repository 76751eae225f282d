"""Plays a plan in worker processes, so that a bot that hangs or crashes forfeits one match and the run goes on.

`pool` and `worker` run in the parent, and `child` and `referee` in each worker. They share a `stopwatch`.
"""
