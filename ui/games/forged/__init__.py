"""Forged's own forms and editors."""
