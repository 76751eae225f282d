"""`sqlite:///`: one file, owned by one server."""
