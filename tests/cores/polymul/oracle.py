# SPDX-License-Identifier: Apache-2.0
"""The product by the schoolbook rule, which shares no code with the package."""


def schoolbook(spec, a, b):
    r = [0] * spec.n
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            wraps, place = divmod(i + j, spec.n)
            r[place] += -x * y if wraps and spec.ring == "negacyclic" else x * y
    return [c % spec.q for c in r]


def assert_products(core, pairs):
    pairs = list(pairs)
    results = list(core.stream({"a": a, "b": b} for a, b in pairs))
    assert [result["r"] for result in results] == [schoolbook(core.spec, a, b) for a, b in pairs]
    return results
