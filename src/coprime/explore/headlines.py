"""The comparisons that the overview plot draws: each newer design against the paper's, in one flow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Headline:
    """A figure, lower being better, of one case over that of its baseline."""

    label: str
    core: str
    case: str
    baseline: str
    figure: str


HEADLINES: tuple[Headline, ...] = ()
