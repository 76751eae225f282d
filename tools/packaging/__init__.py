"""Checks that Pato works as it is shipped: from a wheel, from a git URL and in its image."""
