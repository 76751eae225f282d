"""The routes and the sockets: parse, call the hub, reply."""
