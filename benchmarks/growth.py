"""Time and peak memory of the kit's own process, at the usual size and at ten times that."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Any

import yaml

from prosiaki_ref import Action, Game, Refusal, Ruleset, State, load_ruleset
from prosiaki_ref.conformance.oracle.profile import greeting
from prosiaki_ref.conformance.results import DEFAULT_BUDGET
from prosiaki_ref.engine.tables import gained
from prosiaki_ref.language.scenario import Deal, Move, Scenario, dump_scenario

from .markdown import table
from .playing import PLAYERS, a_card_if_possible
from .running import PATIENCE, PROSIAKI, PYTHON_ENGINE, Command, Cost, Run, check_command, cost

GAME_LENGTH = 2000


def measure(run: Run) -> Iterator[str]:
    ruleset = load_ruleset()
    times = 2 if run.sample else 10
    cards, rules = sum(ruleset.deck.values()), len(ruleset.rules)
    usual = _checked(run, _house_rule(run.folder / "usual.yaml"))  # The shipped name may have its cases prepared.
    big_deck = _checked(run, larger_deck(ruleset, times, run.folder))
    many_rules = _checked(run, more_rules(ruleset, rules * (times - 1), run.folder))
    rows = [budgets(run, run.size(DEFAULT_BUDGET))]
    for index, cache in enumerate(("empty", "warm")):
        rows.append(_row(f"Cards: `check`, {cache} cache", (cards, cards * times), usual[index], big_deck[index]))
        rows.append(_row(f"Rules: `check`, {cache} cache", (rules, rules * times), usual[index], many_rules[index]))
    rows += replays(run, ruleset, run.size(GAME_LENGTH))
    yield table(("What grows", "Sizes", "Seconds", "Ratio", "Peak MB", "Ratio"), rows)
    yield (
        "Start to exit; the memory is the kit's process without the engine's. The budget is spent on the Python "
        "engine; the deck and the rules are house rules, served by the reference engine."
    )


def _row(what: str, sizes: tuple[int, int], small: Cost, large: Cost) -> list[str]:
    grown = f"{sizes[0]:,} → {sizes[1]:,}"
    if math.inf in (small.seconds, large.seconds):
        took = (f"{c.seconds:.2f}" if c.seconds < math.inf else f"no result in {PATIENCE}" for c in (small, large))
        return [what, grown, " → ".join(took), "", "", ""]
    return [
        what,
        grown,
        f"{small.seconds:.2f} → {large.seconds:.2f}",
        f"{large.seconds / small.seconds:.1f}",
        f"{small.megabytes:.0f} → {large.megabytes:.0f}",
        f"{large.megabytes / small.megabytes:.2f}",
    ]


def _typical(run: Run, command: Command, cache: Path | None = None) -> Cost:
    costs = [cost(command, cache=cache, memory=True) for _ in range(1 if run.sample else 3)]
    return sorted(costs, key=lambda each: each.seconds)[len(costs) // 2]


def budgets(run: Run, budget: int) -> list[str]:
    sizes = budget, budget * 10
    small, large = (check_command(run, "--budget", str(size), "--python", PYTHON_ENGINE) for size in sizes)
    cost(small)  # Warms the cache.
    return _row("Budget: `check`, warm cache", sizes, _typical(run, small), _typical(run, large))


def _checked(run: Run, rules: str | Path) -> tuple[Cost, Cost]:
    """With an empty cache, and then with a warm one."""
    budget, cache = str(run.size(DEFAULT_BUDGET)), run.new_cache()
    command = check_command(run, "--budget", budget, "--rules", rules, "--", *PROSIAKI, "serve", "--rules", rules)
    cold = cost(command, cache=cache, memory=True)
    return cold, cold if cold.seconds == math.inf else _typical(run, command, cache)


def _house_rule(path: Path, **sections: Any) -> Path:
    path.write_text(yaml.safe_dump({"extends": "prosiaki", **sections}), "utf-8")
    return path


def larger_deck(ruleset: Ruleset, times: int, folder: Path) -> Path:
    return _house_rule(folder / "larger-deck.yaml", deck={card: n * times for card, n in ruleset.deck.items()})


def more_rules(ruleset: Ruleset, count: int, folder: Path) -> Path:
    """Each new rule is about one number card laid on another that it matches: it is forbidden, or it costs a card."""
    numbers = {name: card for name, card in ruleset.cards.items() if str(card.value).isdigit()}
    pairs = [
        (a, b) for (a, x), (b, y) in permutations(numbers.items(), 2) if x.colour == y.colour or x.value == y.value
    ]
    rules = []
    for number, (card, top) in enumerate(Random(0).sample(pairs, count)):
        if number % 2:
            text, clause = "is not allowed", {"when": f"top is {top}", "require": f"card is not {card}"}
        else:
            text = "gives the neighbour on the right a card"
            clause = {"step": "begin", "when": f"top is {top} and card is {card}", "then": "right of seat takes 1"}
        clauses = [{"action": "play", **clause}]
        rules.append({"id": f"extra.rule_{number}", "text": f"A {card} on a {top} {text}.", "clauses": clauses})
    return _house_rule(folder / "more-rules.yaml", rules=rules)


def long_game(game: Game, length: int) -> Iterator[tuple[State, Action, State]]:
    """Nobody lays a last card, so the game goes on."""
    state, choose = game.deal(PLAYERS), Random(0).choice
    for _ in range(length):
        legal = [a for a in game.legal_actions(state) if a[0] != "play" or len(state.hands[a[1]]) > 1]
        action = choose(a_card_if_possible(legal))
        after = game.apply(state, action)
        assert not isinstance(after, Refusal)
        yield state, action, after
        state = after


def recordings(ruleset: Ruleset, length: int, folder: Path) -> dict[str, Path]:
    """One game, as a scenario and as a protocol trace."""
    game, paths = Game(ruleset), {"scenario": folder / f"game-{length}.yaml", "trace": folder / f"game-{length}.trace"}
    steps = list(long_game(game, length))
    dealt = game.table(steps[0][0])
    moves = tuple(Move(action, gets=gained(before, after)) for before, action, after in steps)
    piles = {key: dealt[key] for key in ("hands", "draw_pile", "play_pile")}
    paths["scenario"].write_text(dump_scenario(ruleset, Scenario(piles, moves, Deal(PLAYERS, 0))), "utf-8")
    exchanges: list[tuple[dict[str, Any], dict[str, Any]]] = [
        ({"op": "hello", "protocol": 1, **greeting(ruleset)}, {"protocol": 1, "name": "recorded"}),
        ({"op": "deal", "players": PLAYERS, "starter": 0}, {"result": "ok", "table": dealt}),
    ]
    for _, action, after in steps:
        exchanges.append(({"op": "act", "action": game.wire(action)}, {"result": "ok", "table": game.table(after)}))
    with paths["trace"].open("w", encoding="utf-8") as trace:
        for number, exchange in enumerate(exchanges, 1):
            for sign, message in zip("><", exchange, strict=True):
                print(sign, json.dumps({"id": number, **message}, separators=(",", ":")), file=trace)
    return paths


def replays(run: Run, ruleset: Ruleset, length: int) -> list[list[str]]:
    sizes = length, length * 10
    short, long = (recordings(ruleset, size, run.folder) for size in sizes)
    return [
        _row(f"Actions: `replay` of a {form}", sizes, *(_typical(run, [*PROSIAKI, "replay", p]) for p in paths))
        for form, paths in ((form, (short[form], long[form])) for form in short)
    ]
