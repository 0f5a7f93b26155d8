"""`python -m tests.released.record` writes the JSON files that `data/` lacks. It never changes one that exists."""

import json
from contextlib import chdir
from tempfile import TemporaryDirectory

from prosiaki_ref import load_ruleset
from tests.released.facts import SOURCES, gathered
from tests.released.games import played
from tests.released.user import DATA, SHIPPED


def starts(rules):
    rulings = load_ruleset(rules).rulings
    others = {name: ruling.values[-1] for name, ruling in rulings.items() if len(ruling.values) > 1}
    mixed = [dict(list(others.items())[first::2]) for first in (0, 1)]
    yield {}, {"players": 2}
    for seed, players in enumerate([2, 3, 4, 7, 10], 1):
        for chosen in ({}, others, mixed[seed % 2]):
            yield chosen, {"players": players, "starter": seed % players, "seed": seed * 1000 + len(chosen)}
    yield {}, {"players": 5, "seed": 2**70}
    yield {}, {"players": 5, "seed": -3}
    hands = [["green-5", "red-zarlok", "barwnik"], ["red-2", "blue-zarlok", "green-1"]]
    for seed in ({}, {"seed": 9}):
        yield {}, {"table": {"top": "green-3", "rest": "play_pile", "hands": hands}, **seed}
    if rules == "svintus":
        yield {"wrong_move": "refused"}, {"players": 2, "seed": 1, "scores": [29, 28]}


def games():
    for rules in SHIPPED:
        for number, (rulings, start) in enumerate(starts(rules)):
            digests, tables, met = played(rules, rulings, start)
            game = {"rules": rules, "rulings": rulings, "start": start, "met": met, "digests": digests}
            yield f"{rules}/{number}", game | ({"first": tables[0], "last": tables[-1]} if number < 2 else {})


def main():
    makers = {name: lambda source=source: gathered(source()) for name, source in SOURCES.items()}
    for name, make in (makers | {"games": lambda: dict(games())}).items():
        if not (path := DATA / f"{name}.json").exists():
            with TemporaryDirectory() as folder, chdir(folder):
                lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in make().items()]
            path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
