"""Shrinks each failing game, names its rule, and groups the games that show one fault."""
