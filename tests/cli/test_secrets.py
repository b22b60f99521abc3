# SPDX-License-Identifier: Apache-2.0
"""A secret that is pasted anywhere on a command line, or into any file, appears in no message."""

import base64
import hashlib

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from coprime import ToolError
from coprime.errors import display_path, excerpt
from coprime.measure import runners
from coprime.measure.measurement import Measurement
from tests.commands import OPTION, actions_of, command_lines, needed_by
from tests.support import run_cli

BYTES = hashlib.sha256(b"not a real key, 1").digest()
NUMBER = int.from_bytes(BYTES, "big")
BODY = base64.encodebytes(b"".join(hashlib.sha512(bytes([i])).digest() for i in range(9))).decode()
SECRETS = {
    "pem": f"-----BEGIN PRIVATE KEY-----\n{BODY}-----END PRIVATE KEY-----",
    "bare hex": BYTES.hex(),
    "hex": hex(NUMBER),
    "decimal": str(NUMBER),
    "mistyped": f"-{BYTES.hex()}z",
    "openssl": BYTES.hex(":"),
    "base64": base64.b64encode(BYTES).decode(),
    "one line": BODY.replace("\n", ""),
    "polynomial": ",".join(str(byte - 128) for byte in BYTES) + "?",
}


def assert_hidden(secret, done, context):
    printed = (done.out + done.err).replace(",", "").lower()
    for form in (secret.replace(",", "").replace("PRIVATE KEY", ""), BYTES.hex(), str(NUMBER)):
        windows = [form[i : i + 10].lower() for i in range(len(form) - 9)]
        assert not any(each in printed for each in windows if "--" not in each), (context, done)


@pytest.fixture(autouse=True)
def nothing_is_built(tmp_path, monkeypatch):
    """A value that is accepted ends the command at its first tool. No cluster is ever called."""

    def no_cluster(*_):
        raise ToolError("no cluster")

    (tmp_path / "not a folder").touch()
    monkeypatch.setenv("COPRIME_CACHE", str(tmp_path / "not a folder"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runners, "run_in_child", lambda *_: Measurement("failed", reason="not run"))
    monkeypatch.setattr(runners, "_on_cluster", no_cluster)


def pasted_everywhere(words, parser, secret):
    """Command lines with the secret as each flag's value, as an operand, and as the next word."""
    start = [*words, *needed_by(words)]
    if words[:1] == ("explore",):
        yield [*start, "--sweep", f"digit={secret}"]
        yield [*start, "--sweep", f"digit=1,{secret}"]
        start += ["--sweep", "digit=1"]
    yield [*words, secret]
    yield [*start, secret, secret]
    yield [*start, f"--bogus={secret}"]
    files = [flag for flag in ("--key", "--peer", "--message", "--signature") if flag in parser.flags]
    key = (
        "rsa.pem" if "rsa" in "".join(words) else "ec.pem"
    )  # A good key, so that the later files are opened.
    for flag, action in actions_of(parser).items():
        if action.dest.startswith(OPTION) and words[0] != "generate":
            continue
        operands = ["1", "2"] if words[:1] == ("run",) and flag != "--input" else []
        others = [word for each in files if flag in files for word in (each, key)]
        yield [*start, *operands, *others, f"{flag}={secret}"]
        if flag in ("--input", "--config", "--simulator", *files):
            yield [*start, *operands, *others, flag, secret]


@pytest.mark.parametrize(
    "kind",
    [pytest.param(kind, marks=[] if kind == "pem" else pytest.mark.slow) for kind in SECRETS],
)
def test_on_any_command_line(tmp_path, kind):
    keys = {
        "rsa.pem": rsa.generate_private_key(65537, 1024),
        "ec.pem": ec.generate_private_key(ec.SECP256R1()),
    }
    for name, key in keys.items():
        (tmp_path / name).write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    tried = 0
    for words, parser in command_lines():
        is_core = len(words) == 2 and words[0] != "demo"
        if words[:1] == ("bench",) or (is_core and words[0] != "generate" and words[1] != "gfdiv"):
            continue  # They share these flags with the others.
        for line in pasted_everywhere(words, parser, SECRETS[kind]):
            assert_hidden(SECRETS[kind], run_cli(*line), line[:-1])
            tried += 1
    assert tried > 150


@pytest.mark.parametrize("kind", SECRETS)
@pytest.mark.parametrize(
    "line",
    [
        "run rns --bits 64 --op exp 101 2 {}",
        "run polymul --n 4 --q 17 {} 1,2,3,4",
        "run gfdiv --preset aes --runtime-terms 8 1 2 {}",
        "run gfdiv --preset aes --input {}",
        "generate gfdiv -o out --poly={}",
        "generate modmul -o out --modulus={}^{}",
        "demo ecc-keygen --secret={}",
        "demo timelock --preset p256 --squarings={}",
    ],
)
def test_as_a_number(kind, line):
    done = run_cli(*(word.replace("{}", SECRETS[kind]) for word in line.split()))
    assert done.status == 2
    assert_hidden(SECRETS[kind], done, line)


@pytest.mark.parametrize("kind", SECRETS)
@pytest.mark.parametrize(
    "content",
    [
        "{}",
        "a = 1\nb = 2\n{}",
        "a = {}\nb = 2",
        "x{} = 1\nb = 2",
        'a,b\n1,"{}"',
        '{"{}": 1, "{}": 2}',
        "core = '{}'",
    ],
)
def test_in_a_file(tmp_path, kind, content):
    (tmp_path / "in").write_text(content.replace("{}", SECRETS[kind]))
    for line in (
        "run gfdiv --preset aes --input in",
        "run gfdiv --config in 1 2",
        "demo ntru-solve --input in",
    ):
        assert_hidden(SECRETS[kind], run_cli(*line.split()), line)


@pytest.mark.parametrize(
    "name",
    [
        "keys/server.pem",
        "/no/such/folder/RSA_SigVer15_186-3.rsp",
        "vectors-2024-05-17T1200.csv",
        "key",
        "é b",
    ],
)
def test_ordinary_names_are_still_quoted(name):
    assert display_path(name) == name


def test_so_are_ordinary_words():
    assert [excerpt(word) for word in ("felix-falcon1024", "P-256", 65537)] == [
        "'felix-falcon1024'",
        "'P-256'",
        "65537",
    ]
