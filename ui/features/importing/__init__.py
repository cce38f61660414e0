"""Importing cards and rosters, and exporting the roster."""
