"""Addresses and listening sockets."""

import errno
import ipaddress
import os
import socket


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason = f"the port is already in use, perhaps by another server; choose another with {flag}"
        else:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "the host is not known"
        raise ValueError(f"cannot listen on {address(host, port)}: {reason}") from None
