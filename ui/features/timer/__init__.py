"""The timer of a game that limits the time to declare."""
