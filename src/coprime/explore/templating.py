"""Filling the templates of pages and plots. HTML and SVG are escaped, so users' text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from coprime.explore.figures import number, title


def render(template: str, **values: object) -> str:
    """The text of one file of `templates/`."""
    return _environment().get_template(f"{template}.j2").render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("coprime.explore"),
        autoescape=select_autoescape(("html.j2", "svg.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": number, "heading": title}
    return environment
