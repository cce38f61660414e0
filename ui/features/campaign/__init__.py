"""Campaigns: the overview, the next fight, and writing a fight back."""
