# SPDX-License-Identifier: Apache-2.0
"""NTT form by Horner's rule at each root, and products by the schoolbook. Nothing here is a transform."""


def bitreverse(i, count):
    return int(f"{i:0{count.bit_length() - 1}b}"[::-1], 2)


def horner(a, x, q):
    value = 0
    for coefficient in reversed(a):
        value = (value * x + coefficient) % q
    return value


def entry(spec, a, i):
    """Entry i of the NTT form of a."""
    n, q, root = spec.n, spec.q, spec.root
    if spec.ring == "cyclic":
        return horner(a, pow(root, bitreverse(i, n), q), q)
    if pow(root, n, q) == q - 1:
        return horner(a, pow(root, 2 * bitreverse(i, n) + 1, q), q)
    return horner(a[i % 2 :: 2], pow(root, 2 * bitreverse(i // 2, n // 2) + 1, q), q)


def ntt_form(spec, a):
    return [entry(spec, a, i) for i in range(spec.n)]


def matrix_times_vector(spec, matrix, vector):
    """With everything in plain form."""
    n, wrapped = spec.n, 1 if spec.ring == "cyclic" else -1
    result = []
    for row in matrix:
        r = [0] * (2 * n)
        for a, b in zip(row, vector, strict=True):
            for i, x in enumerate(a):
                for j, y in enumerate(b):
                    r[i + j] += x * y
        result.append([(r[i] + wrapped * r[i + n]) % spec.q for i in range(n)])
    return result
