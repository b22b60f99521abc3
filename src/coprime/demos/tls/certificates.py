# SPDX-License-Identifier: Apache-2.0
"""A throwaway chain: an RSA root, a P-384 authority under it, and a P-256 server and client under that."""

import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.x509.oid import NameOID

CHAIN = ("RSA-3072", "P-384", "P-256")


class _Party(NamedTuple):
    name: str
    key: rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey

    @property
    def subject(self) -> x509.Name:
        return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, self.name)])


def write_certificates(folder: Path, tamper: bool) -> None:
    """With `tamper`, the last bit of the signature on the server's certificate is wrong."""
    root = _Party("coprime demo root", rsa.generate_private_key(65537, 3072))
    authority = _Party("coprime demo authority", ec.generate_private_key(ec.SECP384R1()))
    server, client = (
        _Party(name, ec.generate_private_key(ec.SECP256R1())) for name in ("localhost", "client")
    )
    middle, shown = (
        _issued(authority, root, is_authority=True),
        _issued(server, authority, is_authority=False),
    )
    chains = {
        "root": [_issued(root, root, is_authority=True)],
        "authority": [middle],
        "server": [shown[:-1] + bytes([shown[-1] ^ tamper])],
        "client": [_issued(client, authority, is_authority=False), middle],
    }
    for name, chain in chains.items():
        (folder / f"{name}.pem").write_text("".join(map(ssl.DER_cert_to_PEM_cert, chain)), encoding="ascii")
    for name, party in (("server", server), ("client", client)):
        form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        (folder / f"{name}.key").write_bytes(party.key.private_bytes(*form))


def _issued(party: _Party, issuer: _Party, is_authority: bool) -> bytes:
    now, day = datetime.now(UTC), timedelta(days=1)
    key = party.key.public_key()
    builder = (
        x509.CertificateBuilder(
            issuer.subject, party.subject, key, x509.random_serial_number(), now - day, now + day
        )
        .add_extension(x509.BasicConstraints(is_authority, None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key), critical=False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer.key.public_key()), critical=False
        )
    )
    if is_authority:  # wolfSSL takes no authority that does not say that it signs certificates.
        unused = ("content_commitment", "key_encipherment", "data_encipherment", "key_agreement")
        others = dict.fromkeys(
            (*unused, "digital_signature", "crl_sign", "encipher_only", "decipher_only"), False
        )
        builder = builder.add_extension(x509.KeyUsage(key_cert_sign=True, **others), critical=True)
    else:
        builder = builder.add_extension(
            x509.SubjectAlternativeName([x509.DNSName(party.name)]), critical=False
        )
    digest = hashes.SHA256() if isinstance(issuer.key, rsa.RSAPrivateKey) else hashes.SHA384()
    return builder.sign(issuer.key, digest).public_bytes(serialization.Encoding.DER)
