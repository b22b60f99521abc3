# SPDX-License-Identifier: Apache-2.0
"""The key under which a measurement is stored: a digest of what decides it, and of nothing else.

That is the generated hardware without its comments and assertions, the input frames, the flow's script
and the tools' versions. The simulator is not part of it, since all count the same cycles.
"""

from collections.abc import Callable
from functools import partial

from coprime.bundle import hardware_of
from coprime.model.benchmark import Case
from coprime.synth.report import recipe
from coprime.tools.cache import digest


def key_of(case: Case) -> str:
    """Changes whenever measuring the case again could give other figures."""
    spec = case.spec()
    builds = [spec] if case.samples else []
    builds += [case.spec("ecp5")] if case.route else []
    builds += [case.probed(spec)] if case.probed else []
    family = case.target or "ecp5"
    return digest(
        [hardware_of(each, target=family, **case.form).synthesis_fingerprint for each in builds],
        [[f"{beat:x}" for beat in spec.encode(spec.accept(record))] for record in case.records(spec)],
        case.target and recipe(case.target, False, 1),
        case.route and recipe("ecp5", True, case.seeds),
        case.probe and [_name_of(case.probe), spec.parameters()],
    )


def _name_of(probe: Callable[..., object]) -> object:
    return [_name_of(probe.func), probe.args] if isinstance(probe, partial) else probe.__name__
