"""The xgcd core."""

from coprime.cores.xgcd.divstep import Divstep
from coprime.cores.xgcd.felix import Felix
from coprime.cores.xgcd.spec import Xgcd

__all__ = ["Divstep", "Felix", "Xgcd"]
