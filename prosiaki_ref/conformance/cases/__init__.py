"""Makes the cases that a check sends, from the ruleset alone."""
