"""Whole games from a seed, with wrong actions mixed in."""

import hashlib
import json
from collections import Counter
from random import Random

from prosiaki_ref import Game, Refusal, load_ruleset

# A later release may add keys to a table or an action.
TABLE = ["hands", "draw_pile", "play_pile", "turn", "colour", "direction", "winner", "scores", "match_winner"]
ACTION = ["type", "seat", "card", "colour", "call", "target"]
BARE = ["draws", "passes", "accepts", "slaps last", "speaks", "breaks the rule"]
STEPS = 300


def only(keys, mapping):
    return {key: mapping[key] for key in keys if key in mapping}


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def played(rules, rulings, start):
    """A digest of each thing that a program sees, the first and last tables, and a count of what happened."""
    game = Game(load_ruleset(rules), rulings)
    state = game.load(**start) if "table" in start else game.deal(**start)
    random, met = Random(start.get("seed", 0)), Counter()
    tables, listed, wired, refusals = [only(TABLE, game.table(state))], [], [], []

    def pick(choices):
        # Python promises the same sequence only for `random()`.
        return choices[int(random.random() * len(choices))]

    for step in range(STEPS):
        hands = tables[-1]["hands"]
        if step % 5 == 4:
            seat = pick([tables[-1]["turn"], pick(range(len(hands)))])
            what = pick([pick(BARE), f"plays {pick([*hands[seat], 'red-0'])}", f"catches {pick(range(len(hands)))}"])
            action = f"{seat} {what}"
        elif actions := game.legal_actions(state):
            listed.append([game.describe(each) for each in actions])
            # Left to chance, hands only grow and nobody wins.
            eager = [each for each in actions if each[0] in ("play", "catch")]
            moves = [each for each in actions if each[0] not in ("speak", "break_rule")]
            action = pick((eager or moves or actions) if random.random() < 0.85 else actions)
            wired.append(only(ACTION, game.wire(action)))
            met[wired[-1]["type"]] += 1
        else:
            break
        state = game.apply(state, action)
        if isinstance(state, Refusal):
            refusals.append([step, state.rule, list(state.rules)])
            state = state.state
        tables.append(only(TABLE, game.table(state)))
        met["reshuffle"] += len(tables[-1]["play_pile"]) < len(tables[-2]["play_pile"])
    met["win"] += tables[-1]["winner"] is not None
    seen = {"deal": tables[0], "tables": tables, "legal_actions": listed, "wire": wired, "refusals": refusals}
    return {name: digest(each) for name, each in seen.items()}, tables, +met
