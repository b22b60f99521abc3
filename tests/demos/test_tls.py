# SPDX-License-Identifier: Apache-2.0
"""`coprime demo tls`. Its server listens on loopback."""

import shutil
import subprocess

import pytest

from coprime.demos.tls import command
from coprime.demos.tls.certificates import write_certificates
from tests.support import ROOT, run_cli, tool

needs_wolfssl = pytest.mark.skipif(
    not shutil.which("wolfssl-config"), reason="wolfSSL is absent; `make test-slow` fetches it where it can"
)


def work_of(report, core):
    return [each["command"] for each in report["operations"] if each["core"] == core]


@pytest.mark.slow
@needs_wolfssl
def test_the_cores_do_the_whole_handshake():
    done = run_cli("demo", "tls", "--json")
    [report] = done.lines
    assert (done.status, report["connected"], report["version"]) == (0, True, "TLSv1.3")
    assert report["reply"] == report["sent"][::-1]
    # The key share, the secret, the server's certificate, the server's proof, and the client's.
    curves = work_of(report, "ecc")
    assert curves[:2] == ["base", "mul"] and curves.count("verify-wide") == 2 and curves[-1] == "sign"
    assert "public" in work_of(report, "rsa") and len(work_of(report, "hash")) > 20
    assert all(each["cycles"] > 0 for each in report["operations"])
    on_p384, on_p256 = (each["cycles"] for each in report["operations"] if each["command"] == "verify-wide")
    assert on_p384 > 1.5 * on_p256


@pytest.mark.slow
@needs_wolfssl
@pytest.mark.flags("demo tls --tamper", "demo tls --json")
def test_a_changed_bit_ends_it_at_that_signature():
    done = run_cli("demo", "tls", "--tamper", "--json")
    [report] = done.lines
    assert (done.status, report["connected"], report["reply"]) == (1, False, None)
    assert "confirm failure" in report["error"] and work_of(report, "ecc") == ["base", "mul", "verify-wide"]


@pytest.mark.slow
@needs_wolfssl
def test_the_server_refuses_a_client_of_another_root(tmp_path, monkeypatch):
    def with_a_strange_client(folder, tamper):
        write_certificates(folder, tamper)
        write_certificates(tmp_path, tamper)
        for name in ("client.pem", "client.key"):
            shutil.copy(tmp_path / name, folder)

    monkeypatch.setattr(command, "write_certificates", with_a_strange_client)
    done = run_cli("demo", "tls")
    assert done.status == 1 and "NOT CONNECTED" in done.out and " sign " in done.out


@pytest.mark.parametrize("tamper", [False, True])
def test_openssl_takes_the_chain_unless_it_is_tampered_with(tmp_path, tamper):
    write_certificates(tmp_path, tamper)
    words = ["openssl", "verify", "-CAfile", "root.pem", "-untrusted", "authority.pem", "server.pem"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode != 0, "signature failure" in done.stderr + done.stdout) == (tamper, tamper)


def test_without_wolfssl_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("coprime.demos.tls.programs.wolfssl_flags", lambda kind: ["-nostdinc"])
    done = run_cli("demo", "tls")
    assert done.status > 1 and done.err.count("\n") == 1 and "libwolfssl-dev" in done.err
    assert "fetch_tools.py wolfssl\n.venv/bin/coprime demo tls" in tool(ROOT, "make", "--dry-run", "tls")
