"""Reading rosters and cards from files and pasted text, and writing rosters out."""
