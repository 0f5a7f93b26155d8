"""Prints each dependency at its lower bound, for pip."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
for dependency in project["dependencies"]:
    pinned, bounds = re.subn(r"^([^;]*?)>=", r"\1==", dependency)
    if not bounds:
        sys.exit(f"pyproject.toml: {dependency} has no lower bound")
    print(pinned)
