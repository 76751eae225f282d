"""Benchmarks of the arena and of the PettingZoo environment."""
