"""Playing a round, and the house rules."""
