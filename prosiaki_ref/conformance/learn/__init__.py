"""Proposes patches for the games that diverge. Only the oracle can accept one."""
