"""The words of the shipped rulesets that a house rule may use."""

from functools import cache

from prosiaki_ref import Ruleset, load_ruleset
from tests.generated.vocabulary import SEAT, Name, Procedure, Vocabulary

CARD, WHO = Name("card", "card"), Name("who", "seat")
SPECIALS = ("zarlok", "chrapek", "baleryna", "milczek", "stompek", "bystrzak")
VARIABLES = (
    Name("turn", "seat"),
    Name("colour", "colour", optional=True),
    Name("direction", "direction"),
    Name("winner", "seat", optional=True),
    Name("attack", "value", optional=True),
    Name("attack_size", "number"),
    Name("has_drawn", "flag"),
    Name("drawn", "card", optional=True),
    Name("forgetful", "seat", optional=True),
    Name("just_played", "flag"),
)
DEFINITIONS = (
    Name("numbered", "flag", of="card"),
    Name("matching", "flag", of="card"),
    Name("answering", "flag", of="card"),
    Name("defenceless", "flag", of="seat", loops=1),
    Name("next", "seat", optional=True, of="seat"),
)


def vocabulary(name: str) -> Vocabulary:
    ruleset = _loaded(name)
    game = Vocabulary(
        players=ruleset.players,
        colours=["red", "orange", "green", "blue"],
        coloured=dict.fromkeys([*"01234567", *SPECIALS], True) | {"barwnik": False},
        deck=dict(ruleset.deck),
        constants={key: ruleset.constants[key] for key in ("hand_size", "catch_penalty", "zarlok_draw")},
        hand_size="hand_size",
        choices={"direction": ["clockwise", "counterclockwise"]},
        rulings={
            "intercept_next": ["left", "direction"],
            "reshuffle": ["when_needed", "when_emptied"],
            "opener": ["any", "number"],
            "opener_effect": ["none", "applies"],
        },
        variables=list(VARIABLES),
        keys={"turn", "colour", "direction", "winner"},
        definitions=list(DEFINITIONS),
        parameters={each.word: CARD if each.of == "card" else WHO for each in DEFINITIONS},
        actions=_actions(),
        events=_events(),
        deal=Procedure("deal", ["hands", "turn_up", "begin", "opening", "aftermath"], [SEAT]),
        rules=list(map(str, ruleset.rules)),
        theorems=["cards.conserved", "game.no_deadlock", "turn.one_mover"],
        loops=1,
    )
    if name == "svintus":
        game.variables += [Name("score", "number", of="seat"), Name("match_winner", "seat", optional=True)]
        game.keys |= {"scores", "match_winner"}
        game.rulings["wrong_move"] = ["penalty", "refused"]
        game.actions[0].steps += ["score", "match"]
        game.events.append(Procedure("errs", ["pay", "hand_on"], [WHO]))
    return game


@cache
def _loaded(name: str) -> Ruleset:
    return load_ruleset(name)


def _actions() -> list[Procedure]:
    play = [SEAT, CARD, Name("named_colour", "colour", optional=True), Name("call", "flag")]
    return [
        Procedure("play", ["begin", "lay", "effect", "hand_on", "aftermath"], play, [Name("intercepting", "flag")]),
        Procedure("draw", ["begin", "take", "look"], [SEAT]),
        Procedure("pass", ["begin", "hand_on"], [SEAT]),
        Procedure("accept", ["begin", "serve"], [SEAT]),
        Procedure("catch", ["penalty"], [SEAT, Name("target", "seat")]),
        Procedure("slap", ["penalty"], [SEAT]),
    ]


def _events() -> list[Procedure]:
    owed = [Name("owed", "number"), Name("emptying", "flag")]
    return [
        Procedure("takes", ["first", "refill", "rest"], [WHO, Name("count", "number")], owed),
        Procedure("begins_turn", ["begin"], [WHO]),
        Procedure("ends_turn", ["hand_on"], [WHO]),
        Procedure("gives_in", ["pay"], [WHO]),
    ]
