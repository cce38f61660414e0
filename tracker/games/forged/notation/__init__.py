"""Reading Forged cards from text."""
