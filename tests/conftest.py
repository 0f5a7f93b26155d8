import gc
import os
import sys
from pathlib import Path

# Prepared cases are shared by all the tests, and kept out of the developer's own cache.
os.environ.setdefault("PROSIAKI_CACHE", str(Path(__file__).parents[1] / ".prosiaki_cache"))
os.environ["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
# A worker's heap grows large, and the default has it searched for cycles all the time.
gc.set_threshold(200_000)
