"""Each game's own widgets and menu entries, in a folder named after its id."""
