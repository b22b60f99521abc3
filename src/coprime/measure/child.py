# SPDX-License-Identifier: Apache-2.0
"""The process that does one job: a line of JSON in, its measurement out.

The runner keeps standard input open for as long as it wants the answer. When that closes, because the
runner gave up or was itself killed, the job stops its tools and cleans up as it does for SIGTERM.
"""

import json
import os
import signal
import sys
import threading
from dataclasses import asdict

from coprime.measure.jobs import execute
from coprime.tools.signals import Stopped, stopping, stopping_on_signals


def _stop_when_abandoned() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    while not stopping.is_set():  # The main thread misses a signal that comes just as it starts to wait.
        os.kill(os.getpid(), signal.SIGTERM)
        stopping.wait(1)


def main() -> int:
    """Do the job, and return the exit status."""
    job = json.loads(sys.stdin.readline())
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The runner may have been ignoring it.
    try:
        with stopping_on_signals():
            threading.Thread(target=_stop_when_abandoned, daemon=True).start()
            print(json.dumps(asdict(execute(job))))
    except Stopped as stopped:
        print(f"its process was stopped by signal {stopped.number}", file=sys.stderr)
        return 128 + stopped.number
    return 0


if __name__ == "__main__":
    sys.exit(main())
