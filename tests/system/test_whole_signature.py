# SPDX-License-Identifier: Apache-2.0
"""What the manual says that a program waits for a whole ECDSA signature."""

import hashlib

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from coprime import Ecc, Hash
from coprime.system.compiling import compile_rom
from coprime.system.soc import Soc
from tests.support import ROOT

SECRET, DIGEST = bytes(range(1, 33)), hashlib.sha256(b"firmware").digest()
FIRMWARE = r"""
#include "ecc.h"
#include "runtime.h"
#ifdef HASH_BASE
#include "hash.h"
#endif

void run(void) {
  static const uint8_t secret[] = {SECRET}, digest[] = {DIGEST};
  uint8_t signature[72];
  size_t len = sizeof signature;
  coprime_device device;
  if (ecc_init(&device, ECC_BASE) != COPRIME_OK) return;
#ifdef HASH_BASE
  coprime_device hash;
  if (hash_init(&hash, HASH_BASE) != COPRIME_OK || ecc_attach(&device, &hash) != COPRIME_OK) return;
#endif
  while (CYCLES() < 10000) continue; /* The cores wipe themselves after a reset. */

  const uint32_t start = CYCLES();
  if (ecc_ecdsa_sign(&device, COPRIME_P256, secret, 32, digest, 32, COPRIME_DER, signature, &len)) return;
  print_number(CYCLES() - start);
  print(" ");
  print_hex(signature, len);
}
""".replace("SECRET", ", ".join(map(str, SECRET))).replace("DIGEST", ", ".join(map(str, DIGEST)))


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"hash": Hash.from_preset("sha256")}], ids=["alone", "with-hash"])
def test_ecdsa_sign_takes_the_cycles_that_the_manual_gives(more):
    soc = Soc({"ecc": Ecc.from_preset("p256"), **more}, 256 << 10, 256 << 10)
    cycles, signature = soc.run(compile_rom(soc, {"main.c": FIRMWARE}, ["-O2"]), [], 3_000_000).uart.split()
    key = ec.derive_private_key(int.from_bytes(SECRET), ec.SECP256R1()).public_key()
    key.verify(bytes.fromhex(signature), DIGEST, ec.ECDSA(utils.Prehashed(hashes.SHA256())))
    stated = f"{round(int(cycles), -3):,}"
    assert stated in (ROOT / "docs" / "c-library.md").read_text(), stated
