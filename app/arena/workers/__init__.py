"""Referees a plan's matches on every core.

`pool` runs in the parent, and hands jobs to each `worker`. A worker's `referee` deals the cards and asks the bots'
processes, while its `watchdog` ends any that takes too long. No author's code runs in the parent or in a worker.
"""
