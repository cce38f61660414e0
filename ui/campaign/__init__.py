"""Campaigns in the window: writing a fight back, and starting the next."""
