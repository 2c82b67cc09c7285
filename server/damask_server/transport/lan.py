"""What `serve --lan` prints, for a phone on the same network."""

import io
import ipaddress
from collections.abc import Iterable
from urllib.parse import quote

import ifaddr
import segno

from damask_server.transport.network import address

# Bridges and tunnels, which a phone can rarely reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "vEthernet")


def lan_hosts() -> list[str]:
    adapters = ifaddr.get_adapters()
    return ranked_hosts((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def ranked_hosts(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The IPv4 addresses of named interfaces, less loopback, the likeliest to be the home network first."""
    found = [(name, ipaddress.ip_address(host)) for name, host in interfaces]
    found.sort(key=lambda each: (each[0].startswith(VIRTUAL_INTERFACES), each[1].is_link_local, each[1].is_global))
    return [str(host) for _, host in found if not host.is_loopback]


def invitation(hosts: list[str], scheme: str, port: int, token: str) -> str:
    """The token follows `#`, which a browser never sends, so it reaches no log."""
    links = [f"{scheme}://{address(host, port)}/#token={quote(token, safe='')}" for host in hosts or ["127.0.0.1"]]
    if not hosts:
        return f"This machine is on no network, so only its own browser can open {links[0]}"
    code = io.StringIO()
    segno.make_qr(links[0]).terminal(code, border=2)
    others = [f"or, on another of this machine's networks, {link}" for link in links[1:]]
    return "\n".join([f"On a phone on the same network, open {links[0]}", *others, code.getvalue()])
