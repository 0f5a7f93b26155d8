"""Decides whether what an engine showed keeps the rules, and which rule is to blame if not."""
