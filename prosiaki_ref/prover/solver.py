"""Asks Z3 about a script."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import z3

from .script import Script, Term

SAT, UNSAT, UNKNOWN = "sat", "unsat", "unknown"


class Solver:
    def __init__(self, script: Script, seconds: float | None = None, effort: int | None = None) -> None:
        """`effort` is a limit in Z3's own steps, which gives the same answer on a slow machine and a fast one."""
        self._context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("arith.solver", 2, "ctrl_c", False)
        if seconds is not None:
            self._solver.set("timeout", max(1, int(seconds * 1000)))
        if effort is not None:
            self._solver.set("rlimit", effort)
        self._solver.from_string(script.text)
        self._model: Any = None

    def ask(self, assumed: Sequence[str] = ()) -> str:
        answer = str(self._solver.check(*(z3.Bool(name, self._context) for name in assumed)))
        self._model = self._solver.model() if answer == SAT else None
        return answer

    def needed(self) -> set[str]:
        """After UNSAT: the assumptions that it took."""
        return {str(each) for each in self._solver.unsat_core()}

    def value(self, term: Term) -> Any:
        """After SAT: the value of a declared constant."""
        if not isinstance(term, str):
            return term
        constant = (z3.Bool if term[0] == "b" else z3.Int)(term, self._context)
        found = self._model.eval(constant, model_completion=True)
        return z3.is_true(found) if term[0] == "b" else found.as_long()
