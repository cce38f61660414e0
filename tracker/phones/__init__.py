"""Phones at the table: their seats, what each is shown, and what each may ask for. `server/` only relays."""
