"""Language, theme, text size and layout."""
