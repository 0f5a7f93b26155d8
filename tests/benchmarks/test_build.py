"""The hook that puts prepared cases in the wheel."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from benchmarks.running import ROOT


def test_preparing_cases_imports_only_what_the_build_installs():
    pytest.importorskip("hatchling")
    from hatch_build import _NEEDED

    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    absent = {re.split("[<>=]", each)[0] for each in required if not each.startswith(_NEEDED)}
    modules = [module for module, names in packages_distributions().items() if absent & set(map(str.lower, names))]
    assert "click" in modules
    code = f"import sys; sys.modules.update(dict.fromkeys({modules})); import prosiaki_ref.conformance.cases.ahead"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
