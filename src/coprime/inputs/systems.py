# SPDX-License-Identifier: Apache-2.0
"""`system` on the command line: turning `--preset` and `--config` into a system."""

import argparse

from coprime.cores.system import System
from coprime.errors import InputError
from coprime.inputs.config import Config, read_system_config
from coprime.output import notice


def add_system_options(parser: argparse.ArgumentParser) -> None:
    """Add `--preset` and `--config`."""
    group = parser.add_argument_group("system options")
    group.add_argument("--preset", metavar="NAME", help=", ".join(System.presets))
    group.add_argument(
        "--config", metavar="FILE", help="TOML that lists the cores, or a bundle's manifest.json"
    )


def system_config_from_args(args: argparse.Namespace) -> Config:
    """What `--config` names. It is read once, since it may be standard input."""
    if not isinstance(args.config, Config):
        args.config = Config({}) if args.config is None else read_system_config(args.config)
    config: Config = args.config
    return config


def system_from_args(args: argparse.Namespace, target: str | None) -> System:
    """The preset's cores and then the config's, which replace those of the same name, fitted to a family."""
    config = system_config_from_args(args)
    preset = config.preset if args.preset is None else args.preset
    if preset is None and not config.options:
        raise InputError(
            f"a system needs --preset {' or '.join(System.presets)}, or a --config that lists its cores"
        )
    cores = {} if preset is None else dict(System.from_preset(preset).cores)
    if args.preset is not None and (replaced := [name for name in cores if name in config.options]):
        notice(f"warning: --config replaces {', '.join(replaced)} of --preset {preset}")
    system = System(cores | config.options)
    if target is None:
        return system
    system = system.fitted_to(target)
    for name, spec in system.cores.items():
        for option, value in spec.target_options(target).items():
            if (kept := getattr(spec, option)) != value:
                notice(f"warning: --config sets {option} of {name} to {kept}; {value} would suit {target}")
    return system
