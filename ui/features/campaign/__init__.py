"""Campaigns: the cast's window, the next fight, the open fights, and writing a fight back."""
