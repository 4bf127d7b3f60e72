"""The self-signed certificate for phones, whose browsers lend their camera only to HTTPS pages."""

import datetime
import ipaddress
from collections.abc import Sequence
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from scorer.files import write_atomically

_VALID_FOR = datetime.timedelta(days=365)
_CLOCK_SLACK = datetime.timedelta(days=1)


def ensure_certificate(path: Path, addresses: Sequence[str]) -> None:
    """Write a certificate with its key, unless the file still fits. Phones warn once about each new one."""
    if not _covers(path, addresses):
        write_atomically(path, _self_signed(addresses), private=True)


def _names(addresses: Sequence[str]) -> x509.SubjectAlternativeName:
    numbers = [x509.IPAddress(ipaddress.ip_address(address)) for address in addresses]
    return x509.SubjectAlternativeName([x509.DNSName("localhost"), *numbers])


def _covers(path: Path, addresses: Sequence[str]) -> bool:
    try:
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    fresh = certificate.not_valid_after_utc > datetime.datetime.now(datetime.UTC) + _CLOCK_SLACK
    return fresh and set(_names(addresses)) <= set(names)


def _self_signed(addresses: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Pig Scorer")])
    start = datetime.datetime.now(datetime.UTC) - _CLOCK_SLACK
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _VALID_FOR)
        .add_extension(_names(addresses), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
