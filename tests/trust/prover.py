# SPDX-License-Identifier: Apache-2.0
"""Model checking with Yosys and its ABC. A proof's top module has one output, `broken`."""

import subprocess

from coprime.tools.yosys import read_command, run_yosys, yosys_folder


def can_break(folder, top, sources, parameters=None, any_data=False):
    """Whether any input sequence, of any length, raises `broken`. Every register starts at zero.

    With `any_data`, each RAM and each multiplier gives any value in each cycle. That admits more
    behaviours, so a proof holds for the real circuit too, and it is far smaller.
    """
    cuts = ["memory_collect", "cutpoint t:$mem_v2 r:WR_PORTS>0 %i t:$mul", "opt_clean"] if any_data else []
    overrides = "".join(f" -G {name}={value}" for name, value in (parameters or {}).items())
    run_yosys(
        folder,
        [
            read_command(top, sources) + overrides,
            "opt_clean",
            *cuts,
            "memory -nordff",
            "setundef -zero -undriven -init",
            "opt_expr",
            "opt_clean",
            "techmap",
            "dffunmap",
            "setundef -zero -undriven -init",
            "aigmap",
            "opt_clean",
            "write_aiger -zinit model.aig",
        ],
    )
    # dprove merges registers by induction, then interpolates or runs PDR. It reports on equivalence to 0.
    script = "read model.aig; strash; dprove -T 300"
    abc = [yosys_folder() / "yosys-abc", "-c", script]
    log = subprocess.run(abc, cwd=folder, capture_output=True, text=True, check=True).stdout
    proved, refuted = "Networks are equivalent" in log, "networks are not equivalent" in log.lower()
    assert proved != refuted, log
    return refuted
