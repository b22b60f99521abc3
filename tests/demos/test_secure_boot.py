# SPDX-License-Identifier: Apache-2.0
"""Secure boot on the simulated SoC, with keys and signatures from another library."""

from random import Random

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa

from coprime.demos.secure_boot.command import boot
from coprime.demos.secure_boot.rom import MAX_IMAGE_BYTES, boot_rom, soc_for
from coprime.demos.secure_boot.schemes import scheme_of
from coprime.schemes.rsa_key import RsaKey
from coprime.synth.routing import Routing
from coprime.synth.targets import Resources
from coprime.system import board, peripheral
from coprime.system.soc import Soc
from tests.support import run_cli

IMAGE = Random(0).randbytes(1000)


@pytest.fixture(scope="module")
def rsa_key():
    return rsa.generate_private_key(65537, 2048)


def files(folder, key, image=IMAGE):
    """The flags for `image`, with a signature of `IMAGE`."""
    is_rsa = isinstance(key, rsa.RSAPrivateKey)
    method = (padding.PKCS1v15(), hashes.SHA256()) if is_rsa else (ec.ECDSA(hashes.SHA256()),)
    form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    contents = {
        "key": key.public_key().public_bytes(*form),
        "message": image,
        "signature": key.sign(IMAGE, *method),
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return ["demo", "secure-boot", *(word for name in contents for word in (f"--{name}", folder / name))]


@pytest.mark.slow
@pytest.mark.flags("demo secure-boot --key", "demo secure-boot --message", "demo secure-boot --signature")
@pytest.mark.flags("demo secure-boot --json")
def test_rsa_2048_boots_a_signed_image_and_no_other(tmp_path, rsa_key):
    done = run_cli(*files(tmp_path, rsa_key), "--json")
    [report] = done.lines
    assert (done.status, report["valid"]) == (0, True)
    assert report["driver_cycles"] <= 60_000
    assert 25 * report["driver_cycles"] <= report["software_cycles"] <= 2_400_000

    done = run_cli(*files(tmp_path, rsa_key, IMAGE[:-1] + b"?"), "--json")
    assert (done.status, done.lines[0]["valid"]) == (1, False)


@pytest.mark.slow
def test_with_no_files_it_signs_a_sample_and_shows_the_uart():
    done = run_cli("demo", "secure-boot")
    assert done.status == 0 and "UART | driver: valid" in done.out and "UART | software: valid" in done.out


@pytest.mark.slow
def test_the_firmware_hashes_any_length_and_refuses_malformed_signatures(rsa_key):
    """`boot` itself holds the digest to hashlib's, and the driver's verdict to that of the plain C."""
    key = RsaKey.of(rsa_key.public_key())
    scheme = scheme_of(key, None, {})
    soc = soc_for(scheme)
    rom = boot_rom(soc, scheme)
    signatures = (b"", bytes(255), bytes(2000), key.n.to_bytes(256), b"\xff" * 256)
    for size, signature in zip((0, 55, 56, 64, 9000), signatures, strict=True):
        assert not boot(soc, rom, scheme, Random(size).randbytes(size), signature).valid


@pytest.mark.slow
@pytest.mark.flags("demo secure-boot --lanes")
def test_a_key_of_an_odd_size_on_a_small_core(tmp_path):
    done = run_cli(*files(tmp_path, rsa.generate_private_key(3, 1032)), "--lanes", 3, "--json")
    assert done.status == 0 and {"bits": 1032, "lanes": 3}.items() <= done.lines[0]["parameters"].items()


@pytest.mark.slow
def test_a_p256_key_boots_a_signed_image_and_no_other(tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    for image, status in ((IMAGE, 0), (IMAGE + b"\0", 1)):
        done = run_cli(*files(tmp_path, key, image), "--json")
        assert (done.status, done.lines[0]["valid"], done.lines[0]["core"]) == (status, not status, "ecc")


@pytest.mark.slow
@pytest.mark.flags("demo secure-boot --preset", "demo secure-boot --route")
def test_the_soc_with_the_small_core_routes_on_the_small_part(tmp_path, rsa_key):
    done = run_cli(*files(tmp_path, rsa_key), "--preset", "rsa2048-verify", "--route", "--json")
    [report] = done.lines
    assert (report["valid"], report["device"], report["does_not_fit"]) == (True, "ECP5-25F", None)
    assert report["parameters"]["lanes"] == 2 and report["dsp"] > 2
    assert report["fmax_mhz"] * 1e6 >= board.CLOCK_HZ


@pytest.mark.slow
def test_a_soc_that_does_not_fit_is_a_failure(tmp_path, monkeypatch, rsa_key):
    routed = Resources(lut=1, ff=1, dsp=29, bram18=1), Routing(does_not_fit="it needs 29 dsp")
    monkeypatch.setattr(Soc, "route", lambda *_: routed)
    done = run_cli(*files(tmp_path, rsa_key), "--route", "--json")
    assert (done.status, done.lines[0]["valid"], done.lines[0]["parameters"]["lanes"]) == (1, True, 24)
    assert "does not fit" in done.err and "29 dsp" in done.err


def test_bad_input_is_refused_before_anything_is_built(tmp_path, rsa_key):
    def refusal(*arguments):
        done = run_cli(*arguments)
        assert done.status == 2 and done.err.count("\n") == 1
        return done.err

    assert "RSA or a P-256 key" in refusal(*files(tmp_path, ec.generate_private_key(ec.SECP384R1())))
    assert "core is for p384" in refusal(
        *files(tmp_path, ec.generate_private_key(ec.SECP256R1())), "--preset", "p384"
    )
    assert "past the limit" in refusal(*files(tmp_path, rsa_key, bytes(MAX_IMAGE_BYTES + 1)))
    assert "--signature is missing" in refusal(*files(tmp_path, rsa_key)[:-2])
    assert "--simulator verilator" in refusal(*files(tmp_path, rsa_key), "--simulator", "cxxrtl")


def test_a_valid_signature_of_another_scheme_is_not_called_invalid(tmp_path, rsa_key):
    for key, method, named in (
        (rsa_key, (padding.PKCS1v15(), hashes.SHA384()), "v1.5, SHA-384"),
        (rsa_key, (padding.PSS(padding.MGF1(hashes.SHA256()), 32), hashes.SHA256()), "PSS, SHA-256"),
        (ec.generate_private_key(ec.SECP256R1()), (ec.ECDSA(hashes.SHA512()),), "ECDSA, SHA-512"),
    ):
        arguments = files(tmp_path, key)
        (tmp_path / "signature").write_bytes(key.sign(IMAGE, *method))
        done = run_cli(*arguments)
        assert done.status == 2 and named in done.err and "does not support" in done.err


@pytest.mark.parametrize(
    ("missing", "advice"),
    [
        ("litex", "coprime[litex]"),
        ("verilator", "apt-get install verilator"),
        ("gcc", "gcc-riscv64-unknown-elf"),
    ],
)
def test_a_missing_tool_is_named_with_how_to_get_it(tmp_path, monkeypatch, rsa_key, missing, advice):
    if missing == "litex":
        monkeypatch.setattr(peripheral, "find_spec", lambda module: None)
    else:
        monkeypatch.setenv("PATH" if missing == "verilator" else "CROSS_COMPILE", str(tmp_path))
    done = run_cli(*files(tmp_path, rsa_key))
    assert done.status == 3 and advice in done.err
