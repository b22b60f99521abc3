# SPDX-License-Identifier: Apache-2.0
"""Running jobs on this machine or on a Dask cluster. Either way each has a process of its own,
so one that crashes or runs out of memory takes no other with it."""

import json
import logging
import os
import signal
import subprocess
import sys
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

from coprime.errors import InputError, ToolError, excerpt
from coprime.measure.jobs import Job
from coprime.measure.measurement import Measurement

_CONNECT_SECONDS = 10
_BYTES_A_JOB = 4 << 30

Finished = Generator[tuple[str, Measurement], None, None]


def run_jobs(jobs: Mapping[str, Job], workers: int | None = None, scheduler: str | None = None) -> Finished:
    """Each job's key and measurement, as it finishes. Closing the generator stops the rest."""
    if workers is not None and workers < 1:
        raise InputError("--jobs must be at least 1")
    return (
        _on_cluster(jobs, scheduler) if scheduler and jobs else _locally(jobs, workers or _default_workers())
    )


def run_in_child(job: Job, children: set[int] | None = None) -> Measurement:
    """Do a job in a new process. While it runs, `children` holds its process group."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "coprime.measure.jobs"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        process_group=None if children is None else 0,
    ) as child:
        listed = set() if children is None else children
        listed.add(child.pid)
        out, err = child.communicate(json.dumps(job))
        listed.discard(child.pid)
    if child.returncode == 0:
        return Measurement(**json.loads(out))
    if child.returncode < 0:
        return Measurement("failed", reason=f"its process was stopped by signal {-child.returncode}")
    return Measurement("failed", reason=err.strip().rpartition("\n")[2][:300])


def _default_workers() -> int:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return max(1, min(os.cpu_count() or 1, memory // _BYTES_A_JOB))


def _locally(jobs: Mapping[str, Job], workers: int) -> Finished:
    children: set[int] = set()
    pool = ThreadPoolExecutor(workers)
    try:
        keys = {pool.submit(run_in_child, job, children): key for key, job in jobs.items()}
        for future in as_completed(keys):
            yield keys[future], future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for group in list(children):
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGTERM)


def _on_cluster(jobs: Mapping[str, Job], address: str) -> Finished:
    try:
        import distributed
    except ImportError:
        raise ToolError("--scheduler needs Dask; install coprime with its `cluster` extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TimeoutError):
        raise ToolError(
            f"no Dask scheduler answers at {excerpt(address)}; start one with: dask scheduler"
        ) from None
    except (ValueError, TypeError, RuntimeError):
        raise InputError(
            f"--scheduler {excerpt(address)} is not an address such as tcp://HOST:8786"
        ) from None
    with client:
        keys = {client.submit(run_in_child, job, pure=False): key for key, job in jobs.items()}
        for future in distributed.as_completed(keys, loop=client.loop):
            if future.cancelled():
                raise ToolError("the Dask scheduler has gone; finished points are kept, so run this again")
            try:
                measurement = future.result()
            except Exception as error:  # Whatever befell a worker is that point's reason.
                measurement = Measurement("failed", reason=f"{type(error).__name__}: {error}"[:300])
            yield keys[future], measurement
