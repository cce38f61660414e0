"""Exact odds, the numbers behind the charts, and the forecast."""
