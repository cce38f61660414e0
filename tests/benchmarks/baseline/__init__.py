"""The simple tactic that the benchmark plays against: everyone piles onto the weakest enemy in reach."""
