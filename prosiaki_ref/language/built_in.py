"""The theorems that every ruleset gets. They have no condition of their own: the prover derives each from the rules."""

from __future__ import annotations

from .errors import Word
from .shapes import TheoremShape, Translated

NO_CLASH = "rules.never_clash"
ALL_APPLY = "rules.all_apply"
NO_DEADLOCK = "game.no_deadlock"
CAN_BE_WON = "game.can_be_won"

_TEXTS = {
    CAN_BE_WON: ("The game can be won.", "Grę można wygrać."),
    NO_DEADLOCK: ("Until the game is over, somebody can act.", "Dopóki gra trwa, ktoś może wykonać działanie."),
    ALL_APPLY: ("Every rule applies in some game.", "Każda zasada ma zastosowanie w jakiejś rozgrywce."),
    NO_CLASH: (
        "No two rules write the same thing in one step, so the order of the rules means nothing.",
        "Żadne dwie zasady nie zmieniają tego samego w jednym kroku, więc ich kolejność nie ma znaczenia.",
    ),
}
BUILT_IN = {
    name: TheoremShape.model_construct(id=Word(name), text=Translated(en=Word(en), pl=Word(pl)))
    for name, (en, pl) in _TEXTS.items()
}

REMOVABLE = (CAN_BE_WON, NO_DEADLOCK, ALL_APPLY)
"""A ruleset may also restate these under their ids. What it means rests on the fourth."""
