"""Samples, icons and translations, read with importlib.resources."""
