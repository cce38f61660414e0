"""The library in the window: its tab, its editors, and pictures."""
