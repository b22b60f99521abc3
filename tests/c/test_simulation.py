# SPDX-License-Identifier: Apache-2.0
"""`simulation/Makefile`, used as the manual says, and the driver's fast loops on a real CPU."""

import hashlib
import re
from random import Random
from textwrap import dedent

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

from coprime import Hash, NttEngine, Rsa, generate
from coprime.system.cpu import Cpu
from tests.bus.machine import STRICT, c_array
from tests.c.test_rsa_signatures import signer
from tests.support import ROOT, tool

pytestmark = pytest.mark.slow


def test_the_manuals_program_runs_in_a_folder_with_a_space_in_its_name(tmp_path):
    blocks = re.findall(
        r"^ *```(\w+)\n(.*?)^ *```", (ROOT / "docs" / "c-library.md").read_text(), re.M | re.S
    )
    (build, program, run), folder = (dedent(code) for _, code in blocks[:3]), tmp_path / "my work"
    folder.mkdir()
    (folder / "main.c").write_text(program)
    tool(folder, "bash", "-ec", build)
    assert tool(folder, "bash", "-ec", run) == "valid\n"
    assert "up to date" in tool(folder, "make", "-C", "curve/simulation")


def test_one_bundles_scheme_hashes_on_anothers_core(tmp_path):
    specs = {
        "boot": (Rsa(bits=1024, public_only=True), "apb"),
        "boot_hash": (Hash.from_preset("sha256"), "wishbone"),
    }
    for name, (spec, bus) in specs.items():
        generate(spec, tmp_path / name, name, bus=bus)
        tool(tmp_path, "make", "-C", f"{name}/simulation")
    algorithm, image = hashes.SHA256(), bytes(range(200))
    der = signer().public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.PKCS1)
    signature = signer().sign(image, padding.PSS(padding.MGF1(algorithm), 32), algorithm)
    (tmp_path / "main.c").write_text(f"""
      #include <assert.h>
      #include "boot/driver/boot.h"
      #include "boot_hash/driver/boot_hash.h"
      #include "boot_hash/simulation/boot_hash_simulation.h"
      {c_array("image", image)}{c_array("der", der)}{c_array("signature", signature)}
      int main(void) {{
        coprime_device verifier, hasher;
        coprime_rsa_key key;
        uint8_t digest[32];
        void *const core = boot_hash_simulation_at(0x2000);
        assert(!boot_init(&verifier, 0x1000) && !boot_hash_init(&hasher, 0x2000));
        assert(!boot_attach(&verifier, &hasher) && !boot_rsa_read_key(&key, der, sizeof der));
        assert(!boot_digest(&verifier, COPRIME_SHA256, image, sizeof image, digest, 32));
        const uint64_t before = boot_hash_simulation_cycles(core);
        #define VERIFY boot_rsa_pss_verify(&verifier, &key, COPRIME_SHA256, 32, digest, 32, signature, 128)
        assert(before > 200 && VERIFY == COPRIME_OK && boot_hash_simulation_cycles(core) > before + 200);
        assert(!boot_hash_sha256_begin(&hasher) && VERIFY == COPRIME_WRONG_ORDER);
        assert(!boot_hash_stream_end(&hasher) && !boot_hash_irq_enable(&hasher, 1));
        assert(boot_hash_simulation_wait(core, 1000) && !boot_hash_sha256_finish(&hasher, digest, 32));
        assert(digest[0] == {hashlib.sha256().digest()[0]} && VERIFY == COPRIME_BAD_SIGNATURE);
      }}
    """)
    libraries = [tmp_path / name / "simulation" / f"lib{name}.so" for name in specs]
    tool(tmp_path, "gcc", "-std=c99", *STRICT, "main.c", *libraries, "-o", "program")
    tool(tmp_path, str(tmp_path / "program"))


@pytest.mark.parametrize("level", ["-O2", "-Os"])
def test_the_loops_for_mapped_registers_move_every_length(level):
    """A PC reaches the registers through functions, so only a CPU runs these. `Cpu` checks each result."""
    rng = Random(3)
    with Cpu(Hash.from_preset("sha256"), flags=[level]) as cpu:
        lengths = (0, 3, 4, 5, 32, 33, 36, 37, 64, 127, 160, 161, 1000)
        assert all(cpu.run(message=rng.randbytes(length)).driver_result == "OK" for length in lengths)
    with Cpu(NttEngine.from_preset("ml-kem"), flags=[level]) as cpu:
        assert cpu.run(command="forward", a=[rng.randrange(3329) for _ in range(256)]).driver_result == "OK"
