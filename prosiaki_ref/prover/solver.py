"""Asks Z3 about a script.

Z3's objects are not safe across threads. Each solver has a context of its own, lets no object of it out, and never
prints one: the printer is shared by the whole process.
"""

from __future__ import annotations

from collections.abc import Sequence
from threading import Lock
from typing import Any

import z3

from .script import Script, Term
from .time_limit import UNLIMITED, TimeLimit

SAT, UNSAT, UNKNOWN = "sat", "unsat", "unknown"
_MAKING = Lock()  # A new context reads Z3's global settings.


class Solver:
    """For one thread at a time."""

    def __init__(self, script: Script, limit: TimeLimit = UNLIMITED, effort: int | None = None) -> None:
        """`effort` is a limit in Z3's own steps, which gives the same answer on a slow machine and a fast one."""
        with _MAKING:
            self._context = z3.Context()
        # The garbage collector may free an object in any thread.
        z3.Z3_enable_concurrent_dec_ref(self._context.ref())
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("arith.solver", 2, "ctrl_c", False)
        if limit.each_question is not None:
            self._solver.set("timeout", max(1, int(limit.each_question * 1000)))
        if effort is not None:
            self._solver.set("rlimit", effort)
        self._script, self._lines_read, self._limit = script, 0, limit
        self._constants: dict[str, Any] = {}
        self._model: Any = None

    def ask(self, assumed: Sequence[str] = ()) -> str:
        """Returns SAT, UNSAT or UNKNOWN, or raises OutOfTime. The script may have grown since the last question."""
        with self._limit.interrupting(self._context.interrupt):
            if lines := self._script.lines[self._lines_read :]:
                self._solver.from_string("\n".join(lines))
                self._lines_read += len(lines)
            answer = self._solver.check(*map(self._constant, assumed))
            self._model = self._solver.model() if answer == z3.sat else None
        return SAT if answer == z3.sat else UNSAT if answer == z3.unsat else UNKNOWN

    def needed(self) -> set[str]:
        """After UNSAT: the assumptions that it took."""
        return {each.decl().name() for each in self._solver.unsat_core()}

    def value(self, term: Term) -> Any:
        """After SAT: the value of a declared constant."""
        if not isinstance(term, str):
            return term
        found = self._model.eval(self._constant(term), model_completion=True)
        return z3.is_true(found) if term[0] == "b" else found.as_long()

    def _constant(self, name: str) -> Any:
        if name not in self._constants:
            self._constants[name] = (z3.Bool if name[0] == "b" else z3.Int)(name, self._context)
        return self._constants[name]
