"""Reports of a fight, for the GM or for the players."""
