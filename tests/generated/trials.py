"""How many generated rulesets a test tries. `GENERATED=500 GENERATED_SEED=7 pytest tests/generated` tries more."""

import os

from hypothesis import HealthCheck, seed, settings


def tried_on(count):
    effort = settings(
        max_examples=int(os.environ.get("GENERATED", count)),
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(int(os.environ.get("GENERATED_SEED", 0)))(effort(test))
