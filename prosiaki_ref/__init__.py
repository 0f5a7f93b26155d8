"""The rules of Prosiaki as a specification that runs. `__all__` is the whole public Python interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .engine.game import Game, Refusal
    from .engine.model import State
    from .language.actions import Action
    from .language.errors import SpecError
    from .language.loader import load_ruleset
    from .language.ruleset import Ruleset

__all__ = ["Action", "Game", "Refusal", "Ruleset", "SpecError", "State", "load_ruleset"]

_HOMES = {
    "Action": "language.actions",
    "Game": "engine.game",
    "Refusal": "engine.game",
    "Ruleset": "language.ruleset",
    "SpecError": "language.errors",
    "State": "engine.model",
    "load_ruleset": "language.loader",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `prosiaki --help` starts at once.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
