"""The xgcd core."""

from coprime.cores.xgcd import divstep, felix
from coprime.cores.xgcd.spec import Xgcd

__all__ = ["Xgcd", "divstep", "felix"]
