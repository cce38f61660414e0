"""Reading typed and pasted orders into commands."""
