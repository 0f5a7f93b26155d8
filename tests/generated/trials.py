"""How many generated rulesets a test tries. `GENERATED=500 GENERATED_SEED=7 pytest tests/generated` tries more."""

import os

from hypothesis import HealthCheck, Phase, seed, settings


def tried_on(count, shrink=True):
    effort = settings(
        max_examples=int(os.environ.get("GENERATED", count)),
        deadline=None,
        database=None,
        phases=[phase for phase in Phase if shrink or phase not in (Phase.shrink, Phase.explain)],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(int(os.environ.get("GENERATED_SEED", 0)))(effort(test))
