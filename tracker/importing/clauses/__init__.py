"""Reading the clauses of a card that all games share, in Russian and English."""
