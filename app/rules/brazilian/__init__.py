"""Paulista, Mineiro and Simplificado: three values of one dataclass, played by one engine."""
