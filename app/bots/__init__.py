"""The house bots. Each is a function of the frame that a client in its seat would get, and of nothing else."""
