"""The names in `spec/` are what house rules are written in. A name that is gone, or has another type, stops a load."""

import pytest

from prosiaki_ref import load_ruleset
from tests.released.user import DATA, written


@pytest.mark.parametrize(
    ("names", "base"), [("prosiaki", "prosiaki"), ("prosiaki", "prosiaki-120"), ("svintus", "svintus")]
)
def test_a_house_rule_that_uses_every_name_loads(names, base):
    text = (DATA / f"names-{names}.yaml").read_text("utf-8")
    assert "house.names" in load_ruleset(written("ours.yaml", f"extends: {base}\n{text}")).rules
