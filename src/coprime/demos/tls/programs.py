# SPDX-License-Identifier: Apache-2.0
"""The two ends: building the wolfSSL client, and running OpenSSL's server."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coprime.bundle.form import system_bus_of
from coprime.bundle.hardware import write_files
from coprime.cores.system import System
from coprime.errors import ToolError
from coprime.sim import verilator
from coprime.sim.machine import machine_object
from coprime.tools.process import ToolFailure, find_compiler, run_tool, tool_says

BUS = "axi4-lite"
_ADVICE = "install Debian's libwolfssl-dev, or run `make tls` in a checkout"
_PROBE = "#include <wolfssl/options.h>\n#ifndef WOLF_CRYPTO_CB\n#error no callbacks\n#endif\n"
_SERVER = """
s_server -accept 127.0.0.1:0 -naccept 1 -rev -tls1_3 -no_ticket -num_tickets 0
-cert server.pem -cert_chain authority.pem -key server.key
-verifyCAfile root.pem -Verify 2 -verify_return_error
"""


def wolfssl_flags(kind: str) -> list[str]:
    """`--cflags` or `--libs`, from wolfSSL's own script where that is on PATH."""
    if shutil.which("wolfssl-config"):
        return shlex.split(tool_says("wolfssl-config", kind))
    return ["-lwolfssl"] if kind == "--libs" else []


def build_client(system: System, folder: Path) -> Path:
    """The program, which must run in `folder`. Whatever is missing is named before the long build."""
    if not verilator.is_usable() or not shutil.which("openssl"):
        raise ToolError("this demo needs Verilator 5 and the openssl command on PATH")
    compiler = [find_compiler(), "-O1", *wolfssl_flags("--cflags")]
    write_files(folder, {"probe.c": _PROBE, **system_bus_of(system, {"bus": BUS}).files("tls")})
    try:
        run_tool("the C compiler", [*compiler, "-x", "c", "-fsyntax-only", "probe.c"], folder)
    except ToolFailure:
        raise ToolError(f"this demo needs wolfSSL with its crypto callbacks; {_ADVICE}") from None

    machine = machine_object(system, BUS)
    for path in (*machine.parent.glob("*.mem"), machine.with_name("machine_simulation.h")):
        shutil.copy(path, folder)
    sources: list[str | Path] = [Path(__file__).with_name("client.c"), "driver/tls.c", "ports/tls_wolfssl.c"]
    libraries = [*wolfssl_flags("--libs"), "-lm", "-pthread"]
    command: list[str | Path] = [
        *compiler,
        "-I.",
        "-Idriver",
        "-Iports",
        "-x",
        "c",
        *sources,
        "-x",
        "none",
        machine,
        *libraries,
    ]
    run_tool("the C compiler", [*command, "-o", "client"], folder)
    return folder / "client"


@contextmanager
def server_in(folder: Path) -> Iterator[int]:
    """Its port, on loopback. It takes one client with a good certificate, and reverses each line."""
    with subprocess.Popen(
        ["openssl", *_SERVER.split()],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            assert server.stdout
            said = ""
            for said in server.stdout:
                if listening := re.match(r"ACCEPT 127\.0\.0\.1:(\d+)", said):
                    yield int(listening[1])
                    return
            raise ToolError(f"openssl s_server did not start: {said.strip()[:200]}")
        finally:
            server.kill()
