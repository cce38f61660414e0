"""Campaigns: a party carried from fight to fight."""
