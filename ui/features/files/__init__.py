"""Opening, saving and restoring fights."""
