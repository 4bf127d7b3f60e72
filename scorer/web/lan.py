"""What phones need: this computer's addresses, a certificate and a token."""

import datetime
import ipaddress
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from scorer.paths import data_home

_VALID_FOR = datetime.timedelta(days=365)
_CLOCK_SLACK = datetime.timedelta(days=1)
_TOKEN_BYTES = 16
_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


@dataclass(frozen=True)
class Lan:
    addresses: list[str]  # the likeliest first
    certificate: Path  # with its key
    token: str


def prepare_lan(keep_token: bool) -> Lan:
    """The certificate is kept, so that a phone warns only once. A kept token lets phones back in."""
    folder = data_home() / "lan"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    addresses = _addresses()
    certificate, token = folder / "certificate.pem", folder / "token"
    if not _covers(certificate, addresses):
        certificate.write_bytes(_self_signed(addresses))
    if not (keep_token and token.is_file() and token.stat().st_size):
        token.write_text(secrets.token_urlsafe(_TOKEN_BYTES), encoding="ascii")
    return Lan(addresses, certificate, token.read_text(encoding="ascii"))


def _addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    found = {ipaddress.IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4}
    ranked = sorted(
        found, key=lambda ip: (ip.is_loopback, ip.is_link_local, ip not in _HOME_NETWORK, str(ip))
    )
    return [str(ip) for ip in ranked]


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
    return fresh and names == _names(addresses)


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
