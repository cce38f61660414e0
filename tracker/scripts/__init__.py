"""Fight scripts: what those of every game share."""
