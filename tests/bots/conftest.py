from tests.rules.made_up import made_up  # noqa: F401
