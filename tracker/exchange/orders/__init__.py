"""Orders in words: one reader for the order line and for a round pasted from a chat."""
