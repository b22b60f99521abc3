# SPDX-License-Identifier: Apache-2.0
"""The xgcd core."""

from coprime.cores.xgcd.choice import default_architecture
from coprime.cores.xgcd.divstep.spec import Divstep
from coprime.cores.xgcd.felix.spec import Felix
from coprime.cores.xgcd.skew.spec import Skew
from coprime.cores.xgcd.spec import Xgcd

__all__ = ["Divstep", "Felix", "Skew", "Xgcd", "default_architecture"]
