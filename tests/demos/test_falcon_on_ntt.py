# SPDX-License-Identifier: Apache-2.0
"""`coprime demo falcon-verify` on the NTT presets."""

import json

import pytest

from tests.support import run_cli, vectors


@pytest.mark.parametrize(("preset", "n"), [("falcon512-lean", 512), ("falcon1024-lean", 1024)])
def test_published_signatures_are_valid_until_the_nonce_changes(preset, n, tmp_path):
    records = [record for record in vectors("falcon_verify.json") if int(record["n"]) == n]
    signed = bytearray.fromhex(records[0]["sm_hex"])
    signed[2] ^= 1
    path = tmp_path / "signatures.json"
    path.write_text(json.dumps([*records, records[0] | {"sm_hex": signed.hex()}]))

    done = run_cli("demo", "falcon-verify", "--preset", preset, "--input", path, "--json")

    assert done.status == 1, done.err
    assert [line["valid"] for line in done.lines] == [True] * len(records) + [False]
    assert {(line["arch"], line["n"]) for line in done.lines} == {("ntt", n)}
