"""Conditions in the rule language that tell some steps of an engine's games from the others."""
