"""Reading what GMs write: cards in the game's notation, and rosters kept in spreadsheets."""
