# SPDX-License-Identifier: Apache-2.0
"""The manual's examples run, and its links lead somewhere.

`sh` and `python` blocks are run; a `console` block holds commands that are too slow for that.
"""

import re
import shutil
import sys

import pytest

from tests.support import ROOT, tool

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def page_name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=page_name)
def test_the_examples_run(tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            tool(tmp_path, sys.executable, "-c", code)
        elif code.startswith("make demo"):
            assert "a*x + b*y" in tool(ROOT, "make", "demo")
            assert "pytest" in tool(ROOT, "make", "--dry-run", "test")  # It is what runs this test.
        else:
            # Installing is tried in the slow suite; here the package is installed already.
            tool(tmp_path, "bash", "-euo", "pipefail", "-c", re.sub(r"(?m)^pip install \..*", "", code))


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
                anchor
            )


def test_the_readmes_figures_are_measured_ones():
    page = (ROOT / "docs" / "performance.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \|(.*\*\*.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(rows) == 5
    for core, row in rows:
        quoted = set(re.findall(r"\*\*([\d,.]+)\*\*", row))
        cases = page.split(f"\n## {core}\n")[1].split("\n## ")[0].splitlines()
        assert any(quoted <= set(re.findall(r"\| ([\d,.]+) ", case)) for case in cases), core
