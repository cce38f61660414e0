"""Odds in a drag, the charts and the forecast."""
