"""The history in the reader's language."""
