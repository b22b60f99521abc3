# SPDX-License-Identifier: Apache-2.0
"""What a CPU takes for the cores' jobs."""

from collections.abc import Callable
from functools import partial

from coprime.bench.software import gmp_gcdext, gmp_sec_invert, openssl_speed, versions
from coprime.measure.case import Case
from coprime.model.spec import Spec


def _timed(core: str, name: str, microseconds: Callable[[], float | None]) -> Case:
    def probe(_: Spec) -> dict[str, float]:
        return {} if (time := microseconds()) is None else {"cpu_us": time}

    probe.__name__ = name
    return Case(name, core, target=None, samples=0, probe=probe, versions=versions)


def _openssl(core: str, name: str, algorithm: str, operation: int = 0) -> Case:
    return _timed(core, f"OpenSSL {name}", lambda: next(iter(openssl_speed(algorithm)[operation:]), None))


CASES = [
    *(
        _timed("xgcd", f"GMP {bits}-bit gcdext, variable time", partial(gmp_gcdext, bits))
        for bits in (256, 6479)
    ),
    *(
        _timed("xgcd", f"GMP {bits}-bit mpn_sec_invert", partial(gmp_sec_invert, bits))
        for bits in (256, 6479)
    ),
    *(
        _openssl("rsa", f"RSA-{bits} {job}", f"rsa{bits}", operation)
        for bits in (2048, 4096)
        for operation, job in enumerate(("sign", "verify"))
    ),
    *(
        _openssl("ecc", f"P-{bits} {job}", f"ecdsap{bits}", operation)
        for bits in (256, 384)
        for operation, job in enumerate(("sign", "verify"))
    ),
    _openssl("ecc", "P-256 ECDH", "ecdhp256"),
    _openssl("ecc", "X25519", "ecdhx25519"),
]
