"""Campaigns: a cast of characters, carried from fight to fight."""
