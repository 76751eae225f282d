"""A server that has its process to itself: uvicorn, workers, logs and the garbage collector's policy."""
