"""The Library tab, portraits and map pictures."""
