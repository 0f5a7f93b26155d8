"""Cases from the solver, for each condition that play has not seen on both sides."""

from __future__ import annotations

from ...explore.bends import Bend, overrules, silences
from ...language.ruleset import DEAL, Ruleset
from ...language.tree import Node
from ..judge.profile import Profile
from .search import Search

_FOLLOW_UPS = 25


def ask_the_solver(profile: Profile, search: Search) -> list[str]:
    """Play goes on from each game that the solver makes, to probe it. Returns the rules that can never apply."""
    from ...prover.conditions import games_for, impossible  # Z3 loads only when the cache has no answer.

    ruleset, limits = profile.ruleset, profile.limits
    rulings = dict(zip(ruleset.rulings, search.rulings, strict=True))
    bounds = _boundaries(ruleset)
    targets = [t for bend in sorted(search.open) for t in _targets(ruleset, bend, bounds) if t not in search.reached]
    targets = list(dict.fromkeys(targets))
    hopeless = impossible(ruleset, targets, rulings, limits, trusting=True) if targets else set()
    for plan in games_for(search.machine, [target for target in targets if target not in hopeless], rulings, limits):
        for _ in range(_FOLLOW_UPS):
            search.play(4, plan)
    shown = [each for each in search.numbers if isinstance(each, Bend)]
    decided = {ruleset.sites[bend.site].rule for bend in shown if silences(ruleset, bend) or overrules(ruleset, bend)}
    idle = [rule for rule in ruleset.rules if rule not in decided and rule not in profile.unclaimed]
    return _never_apply(profile, idle, rulings)


def _never_apply(profile: Profile, rules: list[str], rulings: dict[str, str]) -> list[str]:
    """Those whose card is not in the deck, or that the solver shows never to permit, refuse or do anything."""
    from ...prover.conditions import Target, impossible

    ruleset, values = profile.ruleset, {profile.ruleset.cards[name].value for name in profile.ruleset.deck}
    cardless = [rule for rule in rules if ruleset.rules[rule].card not in (None, *values)]
    dealing = {site.rule for site in ruleset.sites if site.procedure == DEAL}
    acts: dict[str, list[Target]] = {}
    for site in ruleset.sites:
        if (
            site.rule in rules
            and site.rule not in (*dealing, *cardless)
            and site.kind in ("allow", "require", "effect")
        ):
            acts.setdefault(site.rule, []).append((site.index, site.kind != "require"))
    asked = [target for targets in acts.values() for target in targets]
    never = impossible(ruleset, asked, rulings, profile.limits, trusting=False) if asked else set()
    return cardless + [rule for rule, targets in acts.items() if never.issuperset(targets)]


def _boundaries(ruleset: Ruleset) -> dict[int, int]:
    """For a number that is compared with a constant, that constant."""
    nodes: list[Node] = []
    for clause in (clause for procedure in ruleset.procedures.values() for clause in procedure.clauses):
        nodes += [
            node for part in (clause.condition, *(a for e in clause.effects for a in e.args)) for node in part.walk()
        ]
    compared = [
        node.args for node in nodes if node.op in ("==", "<", "<=", ">", ">=") and node.args[0].type.kind == "number"
    ]
    return {left.value: right.value for left, right in compared if left.op == "site" and right.op == "const"}


def _targets(ruleset: Ruleset, bend: Bend, bounds: dict[int, int]) -> list[tuple[int, bool | int]]:
    if bend.way in ("true", "false"):
        return [] if overrules(ruleset, bend) else [(bend.site, bend.way == "false")]
    bound = bounds.get(bend.site)
    return [] if bound is None else [(bend.site, bound), (bend.site, bound + (-1 if bend.way == "more" else 1))]
