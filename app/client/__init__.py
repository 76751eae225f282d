"""The Python client: tables, seats and connections that come back by themselves."""
