"""Ruleset to Z3: proofs, witnesses and differences."""
