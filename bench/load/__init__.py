"""The load generator: clients that cost far less than the servers that they measure."""
