"""A network camera's address. Any part of it but the host may hold a password."""

from __future__ import annotations

import hashlib
import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from scorer.errors import InputError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
ESCAPE_ADVICE = "in a password, write / as %2F, # as %23 and ? as %3F"
# As FFmpeg splits it. `urlsplit` alone would refuse brackets in a password, and repeat them in its error.
_PARTS = re.compile(r"(?P<scheme>\w*)://(?:[^/?#]*@)?(?P<site>[^/?#]*)(?P<path>[^?#]*)(?P<rest>.*)", re.S)
# The names that no public DNS server knows, so that no authority signs certificates for them.
_LOCAL_NAME = re.compile(r"[a-z][\w-]*|.+\.(local|localhost|lan|home|internal|home\.arpa)")
_KEY_LENGTH = 4  # enough to tell a household's cameras apart, and too little to find a password from


def settings_key(url: str) -> str:
    """The name under which a stream's settings are kept. Cameras on one recorder differ only in the path."""
    parts = _PARTS.fullmatch(url)
    place = f"{parts['scheme'].lower()}://{parts['site']}{parts['path']}" if parts else url
    return f"stream:{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:_KEY_LENGTH]}"


@dataclass(frozen=True)
class StreamAddress:
    url: str = field(repr=False)
    host: str = field(repr=False)
    label: str  # all that may be shown
    # An @ after the host may end a password that holds a slash. What looks like the host is then part of it.
    ambiguous: bool

    @classmethod
    def parse(cls, url: str) -> StreamAddress:
        parts = _PARTS.fullmatch(url.strip())
        if not parts or (scheme := parts["scheme"].lower()) not in SCHEMES:
            message = f"a stream's address starts with one of {', '.join(SCHEMES)}, and then ://"
            raise InputError(message, "stream_address")
        host, ambiguous = _host_of(parts["site"]), "@" in parts["path"] + parts["rest"]
        if not host:
            message = f"the stream's address has no valid host and port; {ESCAPE_ADVICE}"
            raise InputError(message, "stream_address")
        label = f"{scheme}://{'...' if ambiguous else parts['site']}"
        return cls(scheme + parts[0][len(scheme) :], host, label, ambiguous)

    @property
    def is_local(self) -> bool:
        """Judged without DNS, as a forged answer could otherwise switch the certificate check off."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return bool(_LOCAL_NAME.fullmatch(self.host.removesuffix(".")))


def _host_of(site: str) -> str | None:
    try:
        parts = urlsplit(f"//{site}")
        return None if parts.port is None and site.endswith(":") else parts.hostname
    except ValueError:
        return None
