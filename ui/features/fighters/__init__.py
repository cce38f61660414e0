"""The Fighter menu and the Sheet tab."""
