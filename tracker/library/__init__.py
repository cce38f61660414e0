"""The library: characters, enemy templates, cards and maps that outlive any encounter."""
