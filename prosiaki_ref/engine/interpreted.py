"""The interpreter behind the interface of the compiled engine, so that the oracle can judge a game by either."""

from __future__ import annotations

from ..language.actions import Action
from ..language.ruleset import DEAL, Ruleset
from . import interpreter
from .chance import Dealer
from .compiled.machine import Machine
from .compiled.procedures import Watch
from .model import Outcome, Rulings, State


class Interpreted(Machine):
    """It takes no watcher: to mutate its rules, give it a mutated ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.shown, self.defaults = ruleset, ruleset.shown, ruleset.default_rulings
        self.cards = tuple(card for card, copies in ruleset.deck.items() for _ in range(copies))
        self.steps = dict.fromkeys((*ruleset.actions, DEAL), self._run)
        self.over = lambda state, rulings: bool(interpreter.Reader(ruleset, state, rulings).value(ruleset.over))
        self._start = lambda table, seed: interpreter.start(ruleset, table, seed)

    def _run(self, state: State, action: Action, rulings: Rulings, dealer: Dealer, _watch: Watch) -> Outcome:
        return interpreter.run(self.ruleset, state, action, rulings, dealer)
