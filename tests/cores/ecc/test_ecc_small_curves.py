# SPDX-License-Identifier: Apache-2.0
"""Every scalar and every point of small curves, against a table that repeated addition fills."""

from itertools import product
from random import Random

import pytest

from coprime import Ecc, Simulator, Status
from tests.cores.ecc.small_curves import multiples, prime_order_curve

# The first has points with x = 0, x = order and x above the order. In the next two the order is above p.
# The last has the least p, and the least order.
CURVES = [
    pytest.param(Ecc.examples[0], id="a=-3"),
    pytest.param(
        {"p": 19, "a": 2, "b": 9, "order": 23, "gx": 0, "gy": 3}, id="any a", marks=pytest.mark.slow
    ),
    pytest.param({"p": 31, "a": 0, "b": 3, "order": 43, "gx": 1, "gy": 2}, id="a=0", marks=pytest.mark.slow),
    pytest.param({"p": 11, "a": 2, "b": 7, "order": 7, "gx": 6, "gy": 2}, id="least", marks=pytest.mark.slow),
]


class Group:
    def __init__(self, options, core):
        self.p, self.n, self.core = options["p"], options["order"], core
        self.points = multiples(options, (options["gx"], options["gy"]), self.n)

    def answers(self, command, names, cases):
        """For each case its results, or None for bad-operand. All must take the same time."""
        records = ({"command": command, **dict(zip(names, case, strict=True))} for case in cases)
        results = list(self.core.stream(records))
        assert len({result.total_cycles for result in results}) == 1
        assert {result.status for result in results} <= {Status.OK, Status.BAD_OPERAND}
        return [tuple(result.values.values()) or None for result in results]

    def is_valid(self, d, z, r, s):
        if not (0 < r < self.n and 0 < s < self.n):
            return 0
        total = self.points[(z + r * d) * pow(s, -1, self.n) % self.n]
        return int(total is not None and total[0] % self.n == r)


@pytest.fixture(scope="module", params=CURVES)
def group(request):
    with Simulator(Ecc(**request.param)) as core:
        yield Group(request.param, core)


def test_base_takes_every_scalar_in_range_and_no_other(group):
    scalars = range(4 * group.n)
    expected = [group.points[k] if k < group.n else None for k in scalars]
    assert group.answers("base", "k", [(k,) for k in scalars]) == expected


def test_mul_is_right_for_every_scalar_and_every_point(group):
    pairs = list(product(range(1, group.n), repeat=2))
    cases = [(k, *group.points[j]) for k, j in pairs]
    assert group.answers("mul", "kxy", cases) == [group.points[k * j % group.n] for k, j in pairs]


def test_mul_takes_the_points_of_the_curve_and_no_other_pair(group):
    pairs = list(product(range(group.p + 1), repeat=2))
    expected = [pair if pair in group.points else None for pair in pairs]
    assert group.answers("mul", "kxy", [(1, *pair) for pair in pairs]) == expected


def test_check_takes_the_points_of_the_curve_and_no_other_pair(group):
    pairs = list(product([*range(2 * group.p + 1), 2**32 - 1, 2**32 + group.points[1][0]], repeat=2))
    assert group.answers("check", "xy", pairs) == [(int(pair in group.points),) for pair in pairs]


def test_sign_is_right_for_every_nonce_and_hash(group):
    n = group.n
    cases = [((k + z) % (n - 1) + 1, k, z) for k in range(1, n) for z in (*range(n + 2), 2**32 - k)]
    pairs = [(r := group.points[k][0] % n, (z + r * d) * pow(k, -1, n) % n) for d, k, z in cases]
    assert any(0 in pair for pair in pairs)
    assert group.answers("sign", "dkz", cases) == [None if 0 in pair else pair for pair in pairs]


def test_verify_is_right_for_every_pair_of_halves(group):
    """Each u1 G meets each u2 Q, with the r that makes it valid where there is one."""
    n, cases = group.n, []
    for u1, u2 in product(range(n), range(1, n)):
        d = (u1 + 2 * u2) % (n - 1) + 1
        u2 = u2 * pow(d, -1, n) % n
        r = (group.points[(u1 + u2 * d) % n] or (0,))[0] % n or 1
        s = r * pow(u2, -1, n) % n
        cases.append((d, u1 * s % n, r, s))
    expected = [(group.is_valid(*case),) for case in cases]
    assert set(expected) == {(0,), (1,)}
    assert group.answers("verify", "xyzrs", [(*group.points[d], *rest) for d, *rest in cases]) == expected


@pytest.mark.parametrize("command", ["verify", "verify-wide"])
def test_verify_is_right_for_every_r_against_every_sum(group, command):
    """With z = 0 and s = r the sum is the key, so each x meets each r, in range or not."""
    cases = [(d, 0, r, r) for d in range(1, group.n // 2 + 1) for r in range(max(group.p, group.n) + 2)]
    expected = [(group.is_valid(*case),) for case in cases]
    assert group.answers(command, "xyzrs", [(*group.points[d], *rest) for d, *rest in cases]) == expected


@pytest.mark.parametrize("bits", [8, pytest.param(11, marks=pytest.mark.slow)])
def test_every_scalar_is_right_where_windows_have_four_bits_and_the_comb_several_teeth(bits):
    """The additions that have exceptions must meet none, and some last additions are doublings."""
    options = prime_order_curve(Random(bits), bits)
    with Simulator(Ecc(**options)) as core:
        group = Group(options, core)
        scalars = range(1, group.n)
        assert group.answers("base", "k", [(k,) for k in scalars]) == group.points[1:]
        assert group.answers("mul", "kxy", [(k, *group.points[1]) for k in scalars]) == group.points[1:]
