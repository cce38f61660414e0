"""The editor that builds a card or a definition from clauses. Each game supplies its own fields and clauses."""
