"""The wire protocol, and the engine's process at the other end of it."""

import sys

PYTHON_SERVER = (sys.executable, "-m", f"{__name__}.server")  # followed by FILE:CLASS
