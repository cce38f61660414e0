"""Forged's records, commands, events and rules. They import only the engine."""
