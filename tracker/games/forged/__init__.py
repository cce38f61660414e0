"""Forged: cards, simultaneous phases, zones, traumas and overheat."""
