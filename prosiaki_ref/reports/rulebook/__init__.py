"""The rulebook for people, written from a ruleset."""

from .render import render_rulebook

__all__ = ["render_rulebook"]
