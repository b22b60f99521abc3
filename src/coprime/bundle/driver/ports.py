# SPDX-License-Identifier: Apache-2.0
"""`ports/`: the driver under Linux, wolfSSL and Mbed TLS."""

import re
from collections.abc import Iterable, Mapping

from coprime.bundle.driver.joining import LIBRARY, named
from coprime.bundle.rendering import render
from coprime.model.spec import Spec

_OWN_HEADER = re.compile(r'(?<=#include )(\\?")(?:driver|(uio|wolfssl|psa))\.h')
_FOR_ALL = ("uio.h", "uio.c")
_FOR_SCHEMES = ("wolfssl.h", "wolfssl.c", "psa.h", "psa.c", "add_to_mbedtls.sh")


def port_files(top: str, cores: Iterable[Spec]) -> dict[str, str]:
    """The folder's files, by their paths in the bundle. The libraries' ports need a core that has schemes."""

    def own_header(match: re.Match[str]) -> str:
        return f"{match[1]}{top}{f'_{match[2]}' if match[2] else ''}.h"

    names = _FOR_ALL + _FOR_SCHEMES * any(spec.driver().offers for spec in cores)
    texts = named(((LIBRARY / "ports" / name).read_text(encoding="utf-8") for name in names), top)
    files = {
        name if name.endswith(".sh") else f"{top}_{name}": _OWN_HEADER.sub(own_header, text)
        for name, text in zip(names, texts, strict=True)
    }
    files[f"{top}.dtsi"] = render("driver/node.dtsi", top=top)
    return {f"ports/{name}": text for name, text in files.items()}


def port_uses(top: str) -> Mapping[str, str]:
    """For the datasheet."""
    return {
        f"ports/{top}_uio.*`, `ports/{top}.dtsi": "The driver under Linux, and its node for the device tree",
        f"ports/{top}_wolfssl.*`, `ports/{top}_psa.*": "With `hash`, `rsa` or `ecc`: wolfSSL and Mbed TLS",
    }
