# SPDX-License-Identifier: Apache-2.0
"""What `generate` and `synth` share: fitting a core to an FPGA family."""

import argparse

from coprime.cores.system import System
from coprime.inputs.arguments import config_from_args, flags_from_args, spec_from_args
from coprime.inputs.systems import system_from_args
from coprime.model.devices import checked_family
from coprime.model.options import flag
from coprime.model.spec import Spec
from coprime.output import notice


def named_target(args: argparse.Namespace) -> str | None:
    """The family of `--target`, or else that of the bundle whose manifest is `--config`."""
    target = args.target or config_from_args(args, args.core).target
    return None if target is None else checked_family(target)


def fitted_spec(args: argparse.Namespace, target: str | None) -> Spec | System:
    """The spec that the user asked for, with the family's options where it names none."""
    if args.core is System:
        return system_from_args(args, target)
    wanted = args.core.target_options(target) if target else {}
    spec: Spec = spec_from_args(args, args.core, wanted)
    for name, value in wanted.items():
        if name not in flags_from_args(args) and (kept := getattr(spec, name)) != value:
            notice(f"warning: --config sets {flag(name)} {kept}; to suit {target}, add {flag(name)} {value}")
    return spec
