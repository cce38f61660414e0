"""Forms and editors that act on the open fight, in any game."""
