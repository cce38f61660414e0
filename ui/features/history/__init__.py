"""Undo, redo, and looking back."""
