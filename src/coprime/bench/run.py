# SPDX-License-Identifier: Apache-2.0
"""The benchmark: measure the declared cases, and write the page of figures from the measurements."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from coprime.bench.page import PAGE, TABLES_PAGE, page_files
from coprime.bench.rows import Row, Verdict, verdicts
from coprime.errors import InputError
from coprime.measure.catalogue import chapters
from coprime.measure.jobs import case_job
from coprime.measure.measurement import Measurement
from coprime.measure.runners import run_jobs
from coprime.measure.store import Store, claimed
from coprime.progress import activity
from coprime.storage import write_atomically, writing


@dataclass(frozen=True)
class Benchmark:
    """The rows that a run was asked for, and their goals."""

    rows: Sequence[Row]
    verdicts: Sequence[Verdict]
    page: Path


def benchmark(
    directory: str | Path,
    core: str | None = None,
    *,
    only: Sequence[str] = (),
    skip: Sequence[str] = (),
    quick: bool = False,
    measure: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Benchmark:
    """Measure the chosen cases that `directory` does not hold yet, and write `performance.md` there.

    `only` and `skip` hold parts of cases' names. The page lists every case, measured or not.
    Without `measure`, the pages are only brought up to date, with the changed cases marked.
    """
    tables = [table for chapter in chapters().values() for table in chapter.tables.items()]
    listed = [(group, case) for group, cases in tables for case in cases]
    with activity("Listing the cases"):
        rows = [Row(group, case, case_job(case), Measurement("pending")) for group, case in listed]
    chosen = [
        row
        for row in rows
        if core in (None, row.case.core)
        and (row.case.quick or not quick)
        and (not only or any(part in row.case.name for part in only))
        and not any(part in row.case.name for part in skip)
    ]
    if not chosen:
        raise InputError("no case matches; docs/performance-tables.md lists their names")
    baselines = {goal.of for row in chosen for goal in row.case.goals}
    chosen = [row for row in rows if row in chosen or (not quick and row.case.name in baselines)]

    folder = Path(directory)
    with claimed(folder):
        store = Store(folder / "performance.json", "bench", (PAGE, TABLES_PAGE))
        with activity("Finding the cases that have changed", len(rows)) as progress:
            for row in rows:
                row.measurement = store.finished(row.job, case=row.case.name) or row.measurement
                row.earlier = store.latest(case=row.case.name)
                progress.advance()
        waiting = {row.key: row.job for row in chosen if measure and row.measurement.status == "pending"}
        finished = run_jobs(waiting, jobs, scheduler)
        _save(rows, store, folder)
        with activity("Measuring cases", len(waiting)) as progress, closing(finished):
            for key, measurement in finished:
                for row in rows:
                    if row.key == key:
                        row.measurement = measurement
                _save(rows, store, folder)
                progress.advance()
    return Benchmark(chosen, [verdict for row in chosen for verdict in verdicts(row, rows)], folder / PAGE)


def _save(rows: Sequence[Row], store: Store, folder: Path) -> None:
    entries = [
        {"key": row.key, "core": row.case.core, "case": row.case.name, **asdict(row.measurement)}
        for row in rows
    ]
    store.save({}, entries)
    for name, text in page_files(rows).items():
        with writing(folder / name):
            (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, text.encode())
