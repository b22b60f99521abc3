# SPDX-License-Identifier: Apache-2.0
"""What the skew architecture changes in the divstep command."""

from coprime.cores.xgcd.divstep import model as divstep_model
from coprime.cores.xgcd.divstep.command import DivstepGcd


class SkewGcd(DivstepGcd):
    """The same steps, with another choice of coefficients."""

    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        return divstep_model.bezout(a, b, reflecting=True)
