"""What every game shares: state, commands, questions, events and the shapes that panels draw."""
