"""Every request, reply and frame: the one source of the published schemas.

What clients send is a strict pydantic model (`requests`, `client_frames`). What the server sends is a `TypedDict`
(`replies`, `server_frames`), which costs nothing to build and lets `pato` share the types without loading pydantic.
"""
