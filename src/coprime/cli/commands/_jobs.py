# SPDX-License-Identifier: Apache-2.0
"""The flags that `explore` and `bench` share."""

import argparse

from coprime.inputs.arguments import output_path, whole_number


def add_job_options(parser: argparse.ArgumentParser) -> None:
    """Add `-o`, `--jobs` and `--scheduler`."""
    parser.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=output_path,
        required=True,
        help="for the results; a rerun resumes",
    )
    parser.add_argument(
        "--jobs", metavar="N", type=whole_number, help="local processes (default: one a core)"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the jobs on this Dask cluster")
