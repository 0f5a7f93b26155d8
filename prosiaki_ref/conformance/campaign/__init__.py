"""Asks an engine the cases, and keeps what came of each."""
