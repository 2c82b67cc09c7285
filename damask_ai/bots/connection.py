"""How every caller reaches a server: the channel, its credentials, and the token and deadline of each call."""

import ipaddress
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import grpc

from damask_ai.bots.call_policy import ChannelOptions, Failure, Policy
from damask_ai.errors import quote

DEFAULT_ADDRESS: Final = "127.0.0.1:50051"
DEFAULT_TIMEOUT: Final = 120.0

_SCHEME: Final = re.compile(r"^(dns|ipv4|ipv6):(//[^/]*/|/)?(?![0-9]+$)")


class Connection:
    def __init__(
        self, address: str, token: str | None, tls: bool | str | os.PathLike[str], timeout: float, policy: Policy
    ) -> None:
        """`tls` is True, or a PEM file of authorities to trust."""
        if not re.fullmatch(r"\S+:[0-9]+", address) or address.startswith(("http://", "https://")):
            raise ValueError(f"the server's address {quote(address)} is not of the form HOST:PORT")
        if token is not None and not re.fullmatch("[!-~]+", token.strip()):
            raise ValueError("token: it must be one word of printable ASCII")
        if not 0 < timeout <= 86_400:
            raise ValueError(f"timeout: got {timeout}, but it must be above 0 and at most 86,400 seconds")
        self._address, self._token, self._timeout, self._policy = address, token and token.strip(), timeout, policy
        self._tls = bool(tls)
        self._authorities = Path(tls).read_bytes() if tls and tls is not True else None

    def channel(self) -> grpc.Channel:
        if self._tls:
            return grpc.secure_channel(self._address, self._credentials(), self._options())
        return grpc.insecure_channel(self._address, self._options())

    def async_channel(self) -> grpc.aio.Channel:
        if self._tls:
            return grpc.aio.secure_channel(self._address, self._credentials(), self._options())
        return grpc.aio.insecure_channel(self._address, self._options())

    def keywords(self, timeout: float | None = None) -> dict[str, Any]:
        """For every call."""
        metadata = (("authorization", f"Bearer {self._token}"),) if self._token else ()
        return {"timeout": timeout or self._timeout, "metadata": metadata}

    @contextmanager
    def explaining(self, timeout: float | None = None) -> Iterator[None]:
        """Turns a failed call into the error that the policy gives for it."""
        try:
            yield
        except grpc.RpcError as error:
            failure = Failure(self._address, error.code(), error.details() or "", timeout or self._timeout, self._token)
            raise self._policy.explain(failure) from None

    def _credentials(self) -> grpc.ChannelCredentials:
        return grpc.ssl_channel_credentials(self._authorities)

    def _options(self) -> ChannelOptions:
        # gRPC would send even these calls to the environment's proxy, for which loopback is another machine.
        return (*self._policy.options, ("grpc.enable_http_proxy", int(not is_this_machine(self._address))))


def is_this_machine(address: str) -> bool:
    """`address` is HOST:PORT, or one of gRPC's longer forms, such as `dns:///HOST:PORT` or `ipv4:IP:PORT,IP:PORT`."""
    return all(_is_own_host(each.rpartition(":")[0].strip("[]")) for each in _SCHEME.sub("", address).split(","))


def _is_own_host(host: str) -> bool:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().removesuffix(".").rpartition(".")[2] == "localhost"
    if isinstance(ip, ipaddress.IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    return ip.is_loopback or ip.is_unspecified
