# SPDX-License-Identifier: Apache-2.0
"""The benchmark's two pages and their plots. Every figure of ours on them comes from a row."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from coprime.bench.rows import Row, verdicts
from coprime.bench.tables import full_table, short_table
from coprime.measure.catalogue import chapters
from coprime.measure.figures import title
from coprime.measure.plots import Bar, Dot, bars, scatter
from coprime.measure.templating import render
from coprime.model.benchmark import Comparison

PAGE, TABLES_PAGE = "performance.md", "performance-tables.md"


def page_files(rows: Sequence[Row]) -> dict[str, str]:
    """The text of each page and plot, by path."""
    by_name = {row.case.name: row for row in rows}
    by_core = {core: each for core in chapters() if (each := [row for row in rows if row.case.core == core])}
    in_order = sorted(chapters().items(), key=lambda each: each[1].place)
    comparisons = [each for _, chapter in in_order for each in chapter.comparisons]
    plots = {
        "overview": _chart(comparisons, by_name, "cost", "Cost (elut x cycles)"),
        "time": _chart(comparisons, by_name, "time_us", "Routed time on ECP5"),
        **{core: _core_plot(each) for core, each in by_core.items()},
    }
    plots = {name: text for name, text in plots.items() if text}
    goals = [verdict for row in rows for verdict in verdicts(row, rows)]
    first = render(
        "coprime.bench",
        PAGE,
        tables=[short_table(core, chapter.headlines, by_name) for core, chapter in in_order],
        plots=plots,
        met=sum(verdict.word == "met" for verdict in goals),
        has_stale=any(row.is_stale for row in rows),
        budgets=len(goals),
        missed=[(each.row.case.core, *each.cells[:-1]) for each in goals if each.word == "MISSED"],
        tools=sorted(
            {f"{tool} {version}" for row in rows for tool, version in row.measurement.tools.items()}
        ),
    )
    sections = {
        core: [full_table(group, list(members)) for group, members in groupby(each, lambda row: row.group)]
        for core, each in by_core.items()
    }
    second = render("coprime.bench", TABLES_PAGE, sections=sections, plots=plots)
    return {PAGE: first, TABLES_PAGE: second, **{f"plots/{name}.svg": text for name, text in plots.items()}}


def _core_plot(rows: Sequence[Row]) -> str:
    dots = [
        Dot(row.shown["elut"], row.shown["cycles"], row.case.name, row.group, bool(row.case.goals))
        for row in rows
        if "cost" in row.shown
    ]
    return scatter(dots, "Area in elut", title("cycles"))


def _chart(comparisons: Sequence[Comparison], rows: Mapping[str, Row], figure: str, measure: str) -> str:
    """One measure for every bar, whoever wins."""
    drawn = []
    for each in comparisons:
        ours, baseline = (rows[name].shown.get(figure) for name in (each.case, each.baseline))
        if ours and baseline:
            drawn.append(Bar(each.label, ours / baseline))
    heading = f"{measure}: newer designs (blue) over our builds of the papers' (grey). Shorter is better"
    return bars(heading, drawn) if drawn else ""
