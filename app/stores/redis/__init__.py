"""`redis://`: one Redis or Valkey that many nodes share."""

from importlib.util import find_spec

if not (find_spec("redis") and find_spec("hiredis")):
    # One extra brings both, so either one missing is reported under its name.
    raise ModuleNotFoundError("the redis extra is not installed", name="redis")
