"""Panels draw what a rule set describes. Each knows the model and no other panel."""
