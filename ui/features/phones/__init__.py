"""Phones at the table: the server's process, and the GM's dialog and banners."""
