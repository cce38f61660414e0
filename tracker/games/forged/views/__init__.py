"""Forged's bars, hand and timeline, as the panels draw them."""
