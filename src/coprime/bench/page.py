# SPDX-License-Identifier: Apache-2.0
"""`performance.md` and its plots. Every figure on them comes from a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from coprime.bench.headlines import HEADLINES
from coprime.bench.rows import Row, verdicts
from coprime.cores.registry import CORES
from coprime.measure.figures import TITLES, number, title
from coprime.measure.plots import Bar, Dot, bars, scatter
from coprime.measure.templating import render

PAGE = "performance.md"

_USUAL = ("cycles", "chained_cycles", "gmp_us", "lut", "ff", "dsp", "bram18", "elut", "cost")
_ROUTED = ("ecp5_elut", "fmax_mhz", "time_us")


@dataclass(frozen=True)
class _Table:
    name: str
    heading: list[str]
    lines: list[list[str]]
    sources: list[str]


def page_files(rows: Sequence[Row]) -> dict[str, str]:
    """The text of the page and of each plot, by path."""
    by_core = {core: [row for row in rows if row.case.core == core] for core in CORES}
    plots = {"overview": _overview(rows), **{core: _core_plot(each) for core, each in by_core.items()}}
    plots = {name: text for name, text in plots.items() if text}
    sections = {
        core: {
            "goals": [verdict.cells for row in each for verdict in verdicts(row, rows)],
            "tables": [
                _table(group, list(members)) for group, members in groupby(each, lambda row: row.group)
            ],
        }
        for core, each in by_core.items()
    }
    tools = sorted({f"{tool} {version}" for row in rows for tool, version in row.measurement.tools.items()})
    page = render("coprime.bench", "performance.md", sections=sections, plots=plots, tools=tools)
    return {PAGE: page, **{f"plots/{name}.svg": text for name, text in plots.items()}}


def _table(group: str, rows: Sequence[Row]) -> _Table:
    papers = [row.case.paper for row in rows if row.case.paper]
    sources = list(dict.fromkeys(f"{paper.source}. {paper.tool}" for paper in papers))
    published = {name for paper in papers for name in paper.figures}
    present = dict.fromkeys([*(name for row in rows for name in row.figures), *sorted(published)])
    shown = [name for name in TITLES if name in present and name in (*_USUAL, *_ROUTED, *published)]
    in_targets = {goal.figure for row in rows for goal in row.case.goals} - published
    shown += [name for name in present if name not in TITLES and name not in in_targets]
    # A column of zeros says nothing that the targets do not.
    shown = [name for name in shown if any(row.figures.get(name) or _published(row, name) for row in rows)]
    if not any("fmax_mhz" in row.figures for row in rows) and "fmax_mhz" in shown:
        shown.remove("fmax_mhz")

    heading = ["Case", "Family", *map(title, shown), *(["Paper's MHz", "Source"] if papers else [])]
    lines = []
    for row in rows:
        line = [row.case.name + _caveat(row), row.case.target or "", *(_cell(row, name) for name in shown)]
        if papers:
            paper, clock = row.case.paper, _published(row, "fmax_mhz")
            source = str(sources.index(f"{paper.source}. {paper.tool}") + 1) if paper else ""
            line += ["" if clock is None else number(clock), source]
        lines.append([cell.replace("|", "\\|") for cell in line])
    return _Table(group, heading, lines, sources)


def _published(row: Row, figure: str) -> float | None:
    return row.case.paper.figures.get(figure) if row.case.paper else None


def _caveat(row: Row) -> str:
    if row.measurement.status == "ok":
        return f" ({row.measurement.reason})" if row.measurement.reason else ""
    # A failure's reason may hold a local path, so it stays in the JSON file.
    return " (**not measured**: it failed)" if row.measurement.status == "failed" else " (**not measured**)"


def _cell(row: Row, figure: str) -> str:
    """Ours; where the paper has the figure, then also the paper's and the ratio."""
    ours = row.figures.get(figure)
    theirs = None if figure == "fmax_mhz" else _published(row, figure)
    if theirs is None:
        return "" if ours is None else number(ours)
    if ours is None:
        return f"not measured / {number(theirs)}"
    return f"{number(ours)} / {number(theirs)}" + (f" = {ours / theirs:.2f}" if theirs else "")


def _core_plot(rows: Sequence[Row]) -> str:
    is_chained = any("chained_cycles" in row.figures for row in rows)
    dots = [
        Dot(
            row.figures["elut"],
            row.figures.get("chained_cycles", row.figures["cycles"]),
            row.case.name,
            row.group,
            bool(row.case.goals),
        )
        for row in rows
        if "elut" in row.figures
    ]
    return scatter(dots, "Area in elut", title("chained_cycles" if is_chained else "cycles"))


def _overview(rows: Sequence[Row]) -> str:
    figures = {(row.case.core, row.case.name): row.figures for row in rows}
    drawn = []
    for headline in HEADLINES:
        ours, baseline = (
            figures[headline.core, name].get(headline.figure) for name in (headline.case, headline.baseline)
        )
        if ours and baseline:
            drawn.append(Bar(headline.label, ours / baseline, f"{ours / baseline:.2f}"))
    return (
        bars("The newer designs (blue) against our builds of the papers' (grey); shorter is better", drawn)
        if drawn
        else ""
    )
