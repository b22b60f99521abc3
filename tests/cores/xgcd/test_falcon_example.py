# SPDX-License-Identifier: Apache-2.0
"""The Falcon-1024 pair in examples/."""

import json
import subprocess
import sys

import gmpy2

from tests.support import ROOT


def test_the_script_reproduces_the_pair_and_it_is_coprime_and_of_falcon_size():
    script = ROOT / "examples" / "make_falcon1024_pair.py"
    made = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
    assert made == (ROOT / "examples" / "falcon1024_pair.json").read_text()
    [record] = json.loads(made)
    a, b = int(record["a"], 16), int(record["b"], 16)
    assert gmpy2.gcd(a, b) == 1
    assert all(6100 < value.bit_length() <= 6479 for value in (a, b))
