"""Which variants go together, and with which rulesets."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from .chain import VariantFile
from .errors import SpecError, Word, quoted
from .files import is_shipped


def check_needs(name: Word, variant: VariantFile, rules: Collection[str]) -> None:
    for rule in variant.needs:
        if rule not in rules:
            lack = "which this ruleset lacks" if rules else "and no rule is inherited; did you mean to add `extends`?"
            raise SpecError(name.place, f"the variant {quoted(name)} needs the rule {rule}, {lack}")


def check_fit(variants: Mapping[Word, VariantFile], rules: Collection[str], base: str) -> None:
    """The error is placed where the later of the two is asked for."""
    order = list(variants)
    for name, variant in variants.items():
        for other, reason in variant.contradicts.items():
            if other in variants:
                first, second = (order[at] for at in sorted(map(order.index, (name, other))))
                cause = f"the variants {quoted(first)} and {quoted(second)} contradict each other: {reason.en}"
                inherited = first.place and is_shipped(first.place.file)
                cure = f" {base} has {first}; did you mean to add `remove: [{first}]`?" if inherited else ""
                raise SpecError(second.place, cause + cure)
            if other in rules:
                raise SpecError(name.place, f"the variant {quoted(name)} contradicts the rule {other}: {reason.en}")


def named_by(variant: VariantFile) -> set[str]:
    """The rules, theorems and history that it adjusts where they exist. They may belong to another variant."""
    clauses = [clause for rule in variant.rules for clause in rule.clauses]
    names = {name for clause in clauses for name in (*clause.instead_of, *clause.after, *clause.waive)}
    names |= {name for each in variant.exceptions for name in (*each.theorems, each.history) if name}
    names |= {name for theorem in variant.theorems for name in theorem.needs}
    return {*names, *variant.remove}
