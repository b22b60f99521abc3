# SPDX-License-Identifier: Apache-2.0
"""The ports under the real wolfSSL and Mbed TLS, on simulated bundles. `make test-slow` fetches both."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from coprime import Ecc, Gfdiv, Hash, Rsa, System, generate
from coprime.demos.tls.programs import wolfssl_flags
from coprime.tools.cache import cached, digest
from tests.bus.test_c_quality import FUSSY
from tests.support import ROOT, tool
from tests.systems.small import build_on

HERE = Path(__file__).parent
BUNDLES = {"tls": System.from_preset("tls"), "signer": Rsa(bits=1024, lanes=16)}
PARTS = {
    **BUNDLES,
    "hash": Hash(),
    "x25519": Ecc(curve="x25519"),
    "ed25519": Ecc(curve="ed25519"),
    "p256": Ecc(),
}
_WRAPPERS = "library/psa_crypto_driver_wrappers.h"
_REGISTERING = """
#include "rig.h"
#include "sys_wolfssl.h"
int wolfCrypt_Init(void);
int main(void) { return open_rig(), wolfCrypt_Init() || !printf("%d", sys_wolfssl_register(DEVICE, 1)); }
"""


@pytest.fixture
def wolfssl():
    if not shutil.which("wolfssl-config"):
        pytest.skip("wolfSSL is absent; `make test-slow` fetches it where it can")
    return wolfssl_flags("--cflags")


@pytest.fixture
def mbedtls():
    if not (source := ROOT / ".tools" / "mbedtls").is_dir():
        pytest.skip("the source of Mbed TLS is absent; `make test-slow` fetches it where it can")
    return source


def copied(source, folder):
    for part in ("include", "library", "scripts", "3rdparty", "framework"):
        shutil.copytree(
            source / part, folder / part, ignore=shutil.ignore_patterns("tests", "*.crt", "*.key")
        )
    return folder


def frames_in(printed):
    return int(re.fullmatch(r"passed, in (\d+) frames\n", printed)[1])


@pytest.mark.slow
@pytest.mark.parametrize("bundle", BUNDLES)
def test_wolfssl_agrees_with_its_own_software_and_fails_closed(tmp_path, wolfssl, bundle):
    sources = [HERE / "under_wolfssl.c", "sys/ports/sys_wolfssl.c", *wolfssl, *wolfssl_flags("--libs")]
    assert frames_in(tool(tmp_path, build_on(tmp_path, BUNDLES[bundle], *sources))) > 10


@pytest.mark.slow
def test_a_port_that_would_misread_wolfssls_requests_does_not_register(tmp_path, wolfssl):
    (tmp_path / "main.c").write_text(_REGISTERING)
    sources = ["main.c", "sys/ports/sys_wolfssl.c", f"-I{HERE}", *wolfssl, *wolfssl_flags("--libs")]
    for layout, printed in ((1, "0"), (0, "-228")):
        flags = [f"-DHAVE_ANONYMOUS_INLINE_AGGREGATES={layout}", "-Wno-unused"]
        assert tool(tmp_path, build_on(tmp_path, BUNDLES["signer"], *sources, checks=flags)) == printed


@pytest.mark.slow
@pytest.mark.parametrize("bundle", BUNDLES)
def test_mbed_tls_agrees_with_its_own_software_and_fails_closed(tmp_path, mbedtls, bundle):
    """The library is built by the manual's steps. One build serves both bundles."""
    generate(BUNDLES["signer"], ours := tmp_path / "signer", "sys", bus="apb")

    def build(folder):
        tool(ours, "sh", "ports/add_to_mbedtls.sh", copied(mbedtls, folder))
        tool(
            folder,
            "make",
            "-C",
            "library",
            "libmbedcrypto.a",
            f"CFLAGS=-Werror -I{ours}/driver -I{ours}/ports",
        )

    seen = [(ours / path).read_text() for path in ("ports/add_to_mbedtls.sh", "ports/sys_psa.h")]
    seen += re.findall(r"typedef struct \{[^}]*\} coprime_hashing;", (ours / "driver" / "sys.h").read_text())
    built = cached("sim", digest(seen, (mbedtls / _WRAPPERS).read_text()), "Building Mbed TLS", build)
    sources = [HERE / "under_mbedtls.c", "sys/ports/sys_psa.c", "-isystem", built / "include"]
    program = build_on(tmp_path, BUNDLES[bundle], *sources, built / "library" / "libmbedcrypto.a")
    assert frames_in(tool(tmp_path, program)) > 10


@pytest.mark.slow
@pytest.mark.parametrize("bundle", PARTS)
def test_the_ports_are_clean_c_whichever_schemes_a_bundle_has(tmp_path, wolfssl, mbedtls, bundle):
    generate(PARTS[bundle], tmp_path, "sys", bus="apb")
    flags = [*FUSSY, "-Idriver", *wolfssl, "-isystem", mbedtls / "include", "-O1", "-c"]
    for language in (["gcc", "-std=c99", "-Wmissing-prototypes"], ["g++", "-x", "c++"]):
        tool(tmp_path, *language, *flags, *(tmp_path / "ports").glob("*.c"))


@pytest.mark.slow
def test_the_script_repeats_itself_and_changes_nothing_that_it_does_not_know(tmp_path, mbedtls):
    generate(Hash(), tmp_path / "sys", "sys", bus="apb")
    command, tree = ["sh", "sys/ports/add_to_mbedtls.sh", "my tree"], copied(mbedtls, tmp_path / "my tree")

    def contents():
        return {path: path.read_bytes() for path in tree.rglob("*crypto_driver_*")}

    tool(tmp_path, *command)
    once = contents()
    tool(tmp_path, *command)
    assert contents() == once and b"sys_psa_sign_hash(" in once[tree / _WRAPPERS]

    original = (mbedtls / _WRAPPERS).read_text()
    (tree / _WRAPPERS).write_text(original.replace("psa_driver_wrapper_hash_clone", "renamed"))
    before = contents()
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "is not as this script expects" in done.stderr and contents() == before


def test_only_a_bundle_with_schemes_has_the_libraries_ports(tmp_path):
    def ports_of(spec):
        return {
            path[6:] for path in generate(spec, tmp_path, "a", bus="apb").files if path.startswith("ports/")
        }

    linux = {"a.dtsi", "a_uio.c", "a_uio.h"}
    assert ports_of(Gfdiv.from_preset("aes")) == linux
    libraries = {"a_wolfssl.c", "a_wolfssl.h", "a_psa.c", "a_psa.h", "add_to_mbedtls.sh"}
    assert ports_of(Hash.from_preset("sha256")) == linux | libraries
    done = subprocess.run(
        ["sh", "ports/add_to_mbedtls.sh", "rtl"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "add_to_mbedtls.sh: that folder is not Mbed TLS 3.6\n")


def follow(folder, page, *programs, before=""):
    """Save the page's programs under these names, and run its commands."""
    blocks = re.findall(r"^ *```(\w+)\n(.*?)^ *```", (ROOT / "docs" / page).read_text(), re.M | re.S)
    for name, code in zip(programs, (code for _, code in blocks if "int main" in code), strict=True):
        (folder / name).write_text(code)
    return tool(folder, "bash", "-ec", before + "".join(code for kind, code in blocks if kind == "console"))


@pytest.mark.slow
def test_the_manual_leads_to_a_first_result_under_each_library(tmp_path, wolfssl, mbedtls):
    copied(mbedtls, tmp_path / "mbedtls")
    library = Path(wolfssl_flags("--libs")[-1]).parent
    installed = f"export CPATH={shlex.quote(wolfssl[-1])} LIBRARY_PATH={shlex.quote(str(library))}\n"
    assert follow(tmp_path, "ports.md", "wolf.c", "psa.c", before=installed).splitlines().count("valid") == 2


@pytest.mark.slow
def test_the_manual_leads_to_a_first_result_on_a_system(tmp_path):
    assert follow(tmp_path, "several-cores.md", "main.c").endswith("\nvalid\n")
