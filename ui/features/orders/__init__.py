"""The order line, pasted rounds, and repeating a round."""
