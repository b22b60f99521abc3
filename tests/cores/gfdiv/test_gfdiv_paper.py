# SPDX-License-Identifier: Apache-2.0
"""What docs/errata/gfdiv.md says of the algorithms as Meurice de Dormale and Quisquater print them."""

import pytest

from coprime.cores.gfdiv.polynomials import degree, find_factor, invert

FIELDS = [p for p in range(4, 128) if find_factor(p) is None]
DIVISIONS = [(p, y) for p in FIELDS for y in range(1, 1 << degree(p))]


def half(r, p):
    return (r ^ p if r & 1 else r) >> 1


def algorithm_1(p, y, extra_steps=0):
    """1/y, and the highest value of the counter."""
    u, v, r, s, d, is_pos, highest = y, p, 1, 0, 1, False, 1
    for _ in range(2 * degree(p) - 1 + extra_steps):
        if u & 1 and not is_pos:
            u, v, r, s, d, is_pos = (u ^ v) >> 1, u, half(r ^ s, p), r, d - 1, True
        else:
            u, r = ((u ^ v) >> 1, half(r ^ s, p)) if u & 1 else (u >> 1, half(r, p))
            d, is_pos = (d - 1, True) if is_pos and d else (d + 1, False)
        highest = max(highest, d)
    return s, highest


def algorithm_2(p, y, reading="right"):
    u, v, r, s, d, is_pos = 2 * y, p, 2, 0, 1, False
    for _ in range(degree(p)):
        u1, u2, v1 = u >> 1 & 1, u >> 2 & 1, v >> 1 & 1
        both, r2 = u2 ^ v1, half(r, p)
        r4 = half(r2, p)
        if is_pos:
            add_whole = both if u1 else u2
            u, r = u >> 2 ^ u1 * (v >> 1) ^ add_whole * v, r4 ^ u1 * half(s, p) ^ add_whole * s
            d, is_pos = (d, False) if d == 1 else (d - 1, True)
        elif u1:
            u, v, r, s = u >> 2 ^ v >> 1 ^ both * (u >> 1), u >> 1, r4 ^ half(s, p) ^ both * r2, r2
            if d != 1 and (both or reading != "second branch only"):
                d, is_pos = d - 1, True
            is_pos |= reading == "IsPos regardless"
        elif u2:
            u, v, r, s, is_pos = u >> 2 ^ v, u >> 2, r4 ^ s, r4, True
        else:
            u, r, d = u >> 2, r4, d + 1
    return s


def test_both_algorithms_are_right():
    for p, y in DIVISIONS:
        assert algorithm_1(p, y)[0] == algorithm_2(p, y) == invert(y, p)


@pytest.mark.parametrize("reading", ["second branch only", "IsPos regardless"])
def test_other_readings_of_the_last_counter_update_are_wrong(reading):
    assert any(algorithm_2(p, y, reading) != invert(y, p) for p, y in DIVISIONS)


def test_one_step_fewer_fails_and_more_do_no_harm():
    assert (algorithm_1(0b111, 0b11, -1)[0], invert(0b11, 0b111)) == (1, 0b10)
    assert all(algorithm_1(p, y, 15)[0] == invert(y, p) for p, y in DIVISIONS)


def test_the_counter_and_division_by_zero():
    for p in FIELDS:
        m = degree(p)
        assert max(algorithm_1(p, y)[1] for y in range(1, 1 << m)) == m
        assert (algorithm_1(p, 0), algorithm_2(p, 0)) == ((0, 2 * m), 0)
