"""Choosing the address for the QR code. The tables are written by hand, in each system's layout."""

import pytest

from scorer.web.addresses import default_route, own_addresses, ranked

LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wg0\t00000000\t00000000\t0001\t0\t0\t0\t00000000\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wwan0\t00000000\t0100400A\t0003\t0\t0\t700\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = """\
Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en0
default            10.211.55.1        UGScIg          bridge100      !
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """\
Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0   Auf Verbindung          10.8.0.2      5\r
          0.0.0.0          0.0.0.0         26.0.0.1        26.10.20.30   9257\r
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.17     35\r
          0.0.0.0        128.0.0.0         10.8.0.1          10.8.0.6      3\r
"""


@pytest.mark.parametrize(
    ("platform", "table", "way"),
    [("linux", LINUX, "wlan0"), ("darwin", MACOS, "en0"), ("win32", WINDOWS, "10.0.0.17")],
)
def test_the_default_route_is_the_cheapest_through_a_gateway(platform, table, way):
    assert default_route(table, platform) == way
    assert default_route("", platform) is None


def test_the_default_route_beats_a_virtual_machine_and_a_vpn():
    adapters = {
        "127.0.0.1": "lo",
        "169.254.3.4": "eth0",
        "10.8.0.2": "wg0",
        "192.168.56.1": "vboxnet0",
        "10.0.0.17": "wlan0",
    }
    for preferred in ("wlan0", "10.0.0.17"):
        assert ranked(adapters, preferred) == [
            "10.0.0.17",
            "192.168.56.1",
            "10.8.0.2",
            "169.254.3.4",
            "127.0.0.1",
        ]
    assert ranked(adapters, None)[0] == "192.168.56.1"


def test_this_computer_has_loopback_last():
    assert own_addresses()[-1].startswith("127.")
