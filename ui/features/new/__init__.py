"""Starting another fight."""
