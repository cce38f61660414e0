"""Panels draw what a rule set describes. They talk to the model, never to each other."""
