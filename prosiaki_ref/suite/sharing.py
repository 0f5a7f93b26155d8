"""Doing a piece of work once, for all the xdist workers of a machine."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import OperationalError, connect
from typing import Any


def once(store: Path, work: Callable[[], Any]) -> Any:
    """The first caller does the work, and the others wait for its result, which must fit JSON.

    SQLite serves as the lock: it works on every platform, and lets go if its holder dies.
    """
    with closing(connect(store, timeout=0.2, isolation_level=None)) as shared:
        while not shared.in_transaction:
            try:
                shared.execute("begin exclusive")
            except OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY":
                    raise
                time.sleep(0.05)
        shared.execute("create table if not exists done (result)")
        (result,) = shared.execute("select result from done").fetchone() or (json.dumps(work()),)
        shared.execute("insert into done select ? where not exists (select * from done)", (result,))
        shared.execute("commit")
    return json.loads(result)
