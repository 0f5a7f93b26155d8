"""Puts prepared cases in the wheel, editable or not, so that the first check is as quick as a later one.

PROSIAKI_PREPARE narrows that to some rulesets, as in `prosiaki,uno`, or to `none`.
"""

from __future__ import annotations

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_NEEDED = ("platformdirs", "psutil", "pydantic", "pyyaml", "z3-solver")
# A build requirement that cannot be installed would end the build, so they are asked for only where they have wheels.
_WITH_WHEELS = "platform_machine in 'x86_64 AMD64 aarch64 arm64'"


def _wanted() -> list[str]:
    return [name for name in os.environ.get("PROSIAKI_PREPARE", "").split(",") if name]


class PrepareCases(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        needed = [each for each in self.metadata.core.dependencies if each.startswith(_NEEDED)]
        return [] if _wanted() == ["none"] else [f"{each}; {_WITH_WHEELS}" for each in needed]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        if _wanted() == ["none"]:
            return
        command = [sys.executable, "-B", "-m", "prosiaki_ref.conformance.cases.ahead", *_wanted()]
        environment = os.environ | {"PROSIAKI_CACHE": self._folder.name, "PROSIAKI_BUILDING": "1"}
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True)
        if done.returncode:
            why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            self.app.display_warning(f"Not all cases were prepared, so the first check will be slower: {why}")
        # Each file is whole or fails its checksum, so those that were made are of use either way.
        build_data["force_include"][self._folder.name] = "prosiaki_ref/prepared"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
