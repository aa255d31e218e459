"""Making a worker process give way to the bot. It imports little, since every worker loads it."""

import contextlib
import os
import signal
import sys
from pathlib import Path

_NICENESS = 5


def lower() -> None:
    """Lower the calling worker's priority, for the CPU and for memory. A worker calls this as it starts."""
    # Ctrl+C in the bot's terminal reaches this process too, and needs no traceback from it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Out of memory, Linux kills the largest process, which is usually the bot. This makes it pick the worker.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
