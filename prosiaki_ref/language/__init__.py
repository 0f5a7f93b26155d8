"""YAML to a checked, typed ruleset or scenario."""
