"""State and action to new state, or to the rule that refuses."""
