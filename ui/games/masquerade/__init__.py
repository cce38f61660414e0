"""Masquerade's own forms and editors."""
