"""What a check learns of the reference engine when it plays generated house rules, whose true patches are known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from prosiaki_ref import Game, Ruleset
from prosiaki_ref.conformance.check import check_over
from prosiaki_ref.conformance.oracle.profile import greeting
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.conformance.results import Options
from prosiaki_ref.language.patches import Patch, patched
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.prover.variations import settled

from .causes import Explained, explained_tables
from .markdown import share, table
from .random_rules import BASES, HouseRules, house_rules
from .running import Run
from .seeded import shipped
from .told import is_exact, others_unchecked
from .witnesses import ENOUGH, GAMES, reproduces

ALONE, TOGETHER = 40, 16  # engines with one house rule, and with several
SIZES = range(3, 11)
_SOLVER_SECONDS, _DIFF_SECONDS = 20, 60


@dataclass(frozen=True)
class Engine:
    size: int
    number: int

    def __str__(self) -> str:
        return f"engine {self.number} of size {self.size}"

    @property
    def base(self) -> str:
        """The turn shifts with each round of the sizes, so that every size meets every base."""
        return BASES[(self.number + self.number // len(SIZES)) % len(BASES)]

    def rules(self) -> HouseRules:
        return house_rules(self.base, self.size, str(self))


@dataclass(frozen=True)
class Learned:
    explained: Explained
    patches: str = ""  # as YAML
    diff: str = "not asked"  # what it says of the learned game and the true one

    def __str__(self) -> str:
        return f"{self.explained}; diff: {self.diff}"


def learned(engine: Engine) -> Learned:
    rules, plain = engine.rules(), shipped(engine.base)
    true = rules.ruleset()
    report = check_over(InProcess(partial(Reference, true), greeting(plain)), plain, Options())
    patches = [failure.patch for failure in report.failures if failure.patch]
    game = Game(report.patched or plain)
    exact = sum(all(reproduces(game, each) for each in games) for games in rules.witnesses())
    blamed = [str(failure.rule) for failure in report.failures]
    explained = Explained(f"{engine}: {rules}", engine.size, blamed, exact, others_unchecked(report))
    if engine.size > 1:
        return Learned(explained)
    return Learned(explained, "; ".join(patch.text for patch in patches), compared(true, plain, patches))


def compared(true: Ruleset, plain: Ruleset, patches: list[Patch]) -> str:
    """Returns what `diff` says of the true game and the patched one, under the rulings that the engine plays."""
    if not patches or not all(map(is_exact, patches)):
        return "no exact patch"
    sides = (settled(each, each.default_rulings) for each in (true, patched(plain, patches)))
    return diff(next(sides), next(sides), _SOLVER_SECONDS, _DIFF_SECONDS).status


def _raised(engine: Engine) -> Learned:
    every_rule = list(map(str, shipped(engine.base).rules))
    return Learned(Explained(str(engine), engine.size, [], 0, every_rule, raised=True), diff="it raised")


def measure(run: Run) -> Iterator[str]:
    alone = run.each("one house rule", learned, run.some([Engine(1, n) for n in range(ALONE)]), _raised, str)
    yield from explained_tables({"One house rule": [each.explained for each in alone]})
    said = Counter(each.diff for each in alone)
    rows = [[status, share(said[status], len(alone))] for status in dict.fromkeys(["same", *said])]
    yield table(("`diff` of the learned game and the true one", "Engines"), rows)
    if other := [[each.explained.engine, each.diff, each.patches] for each in alone if each.diff != "same"]:
        yield table(("Not the same game", "`diff`", "Learned"), other)
    engines = run.some([Engine(SIZES[n % len(SIZES)], n) for n in range(TOGETHER)])
    together = run.each("several house rules", learned, engines, _raised, str)
    yield from explained_tables({f"{SIZES[0]} to {SIZES[-1]} house rules": [each.explained for each in together]})
    yield (
        "A house rule is one seeded clause: a refusal, a permission, a waiver, or an extra or a replaced effect, under "
        f"one to three conditions. It is kept if it changes a reply in {GAMES:,} random games from rare tables. It has "
        f"an exact patch if the learned rules give the engine's reply in each such game, up to {ENOUGH}, and leave "
        "none of them unspecified. The check is not shown those games."
    )
