"""The history in the user's language."""
