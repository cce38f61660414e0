"""Forged: cards, simultaneous phases, zones, traumas and overheat. Numbers such as F10 cite docs/forged.md."""
