"""The websocket: one session, over either of two transports."""
