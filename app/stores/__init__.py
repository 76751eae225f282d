"""Where rooms come back from: opaque bytes and a sequence number, behind the `Store` of `base`."""
