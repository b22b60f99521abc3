# SPDX-License-Identifier: Apache-2.0
"""Filling the templates of pages and plots. HTML and SVG are escaped, so users' text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from coprime.measure.figures import number, title


def render(package: str, template: str, /, **values: object) -> str:
    """The text of one file in the folder `templates` of a package."""
    return _environment(package).get_template(f"{template}.j2").render(values)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=select_autoescape(("html.j2", "svg.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": number, "heading": title}
    return environment
