"""Trying a ruleset out: games between people and bots, and the figures of many games."""
