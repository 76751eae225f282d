"""Tables play on while clients misbehave and servers die; the clients' own records then show whether all was kept."""
