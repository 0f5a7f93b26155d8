"""Results and rulesets as text, JSON, JUnit and HTML."""
