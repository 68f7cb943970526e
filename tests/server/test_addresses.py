import socket
from types import SimpleNamespace

import psutil
import pytest

from redrising.hosts.server import addresses


@pytest.fixture
def adapters(monkeypatch):
    def set_up(found):
        def entry(address):
            family = socket.AF_INET if "." in address else psutil.AF_LINK
            return SimpleNamespace(family=family, address=address)

        entries = {name: list(map(entry, text.split())) for name, text in found.items()}
        stats = {name: SimpleNamespace(isup=name != "off") for name in found}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return set_up


@pytest.mark.parametrize("real", ["wlan0", "en0", "Wi-Fi", "br0"])
@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("docker0", "172.17.0.2"),
        ("VirtualBox Host-Only Network", "192.168.56.2"),
        ("Ethernet 2", "0A-00-27-00-00-0C 192.168.56.2"),
        ("VMware Network Adapter VMnet8", "192.168.80.2"),
        ("vEthernet (WSL)", "192.168.32.2"),
        ("bridge100", "192.168.64.2"),
        ("utun4", "10.8.0.6"),
        ("wg0", "10.8.0.6"),
        ("Local Area Connection* 2", "192.168.137.1"),
        ("mesh", "100.64.0.5"),
    ],
)
def test_the_real_networks_address_comes_before_a_virtual_one(adapters, real, name, other):
    adapters({name: other, real: "10.20.0.7"})
    assert addresses.network_hosts("0.0.0.0") == ["10.20.0.7", other.split()[-1]]


def test_addresses_that_no_other_device_can_use_are_left_out(adapters):
    adapters({"lo": "127.0.0.1", "off": "10.0.0.2", "eth0": "169.254.3.4", "wlan0": "192.168.1.7"})
    assert addresses.network_hosts("::") == ["192.168.1.7"]
    assert addresses.network_hosts("127.0.0.1") == []


def test_an_ipv4_network_holds_its_addresses_as_an_ipv6_listener_spells_them():
    assert addresses.is_among("::ffff:10.1.2.3", ["10.0.0.0/8"])
    assert not addresses.is_among("::ffff:11.1.2.3", ["10.0.0.0/8"])
    assert addresses.in_both_spellings(["10.0.0.0/8", "*"]) == ["*"]
