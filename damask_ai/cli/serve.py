import os
import re
import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from damask_ai.cgroups import usable_cores
from damask_ai.errors import quote
from damask_server.settings import Settings
from damask_server.transport.network import is_loopback

TOKEN_VARIABLE = "DAMASK_AI_TOKEN"
DEFAULT = Settings()


def _flag(name: str, summary: str, **keywords: Any) -> Any:
    variable = f"DAMASK_AI_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=None if _is_service_link(variable) else variable, help=summary, **keywords)


def _is_service_link(variable: str) -> bool:
    """Kubernetes sets NAME_PORT=tcp://IP:PORT for each Service, and ours may well be named damask-ai."""
    return variable.endswith("_PORT") and os.environ.get(variable, "").startswith(("tcp://", "udp://", "sctp://"))


def _file(name: str, summary: str) -> Any:
    return _flag(name, summary, exists=True, dir_okay=False)


def serve(
    host: Annotated[str, _flag("host", "The address to listen on.")] = DEFAULT.host,
    port: Annotated[int, _flag("port", "For gRPC; 0 picks a free one.", min=0, max=65535)] = DEFAULT.port,
    http_port: Annotated[
        int | None, _flag("http-port", "For HTTP; 0 picks a free one.", min=0, max=65535)
    ] = DEFAULT.http_port,
    no_http: Annotated[bool, _flag("no-http", "Serve gRPC alone.")] = False,
    lan: Annotated[bool, _flag("lan", "Print a link and its QR code, for a phone on this network.")] = False,
    cores: Annotated[
        int | None,
        _flag("cores", "Searches at once; by default, one for each core within the CPU quota.", min=1, max=1024),
    ] = None,
    queue: Annotated[int, _flag("queue", "Calls that may wait for a core.", min=0, max=10_000)] = DEFAULT.queue,
    max_seconds: Annotated[float, _flag("max-seconds", "Thinking time for one call.")] = DEFAULT.max_seconds,
    tree_mib: Annotated[int, _flag("tree-mib", "Memory for one search.", min=1, max=16_384)] = DEFAULT.tree_mib,
    drain_seconds: Annotated[
        float, _flag("drain-seconds", "How long searches may go on after SIGTERM or Ctrl-C.")
    ] = DEFAULT.drain_seconds,
    offer: Annotated[
        list[str] | None, _flag("offer", "Offer a bot under a name. Repeatable.", metavar="NAME=SPEC")
    ] = None,
    token_file: Annotated[
        Path | None, _file("token-file", f"Holds a token that callers must send; or set {TOKEN_VARIABLE}.")
    ] = None,
    allow_anonymous: Annotated[bool, _flag("allow-anonymous", "Listen beyond loopback without a token.")] = False,
    tls_cert: Annotated[Path | None, _file("tls-cert", "A PEM certificate chain, for both ports.")] = None,
    tls_key: Annotated[Path | None, _file("tls-key", "Its PEM key.")] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "A site whose pages may call, or *. Repeatable.", metavar="URL")
    ] = None,
    allow_host: Annotated[
        list[str] | None, _flag("allow-host", "A name that HTTP callers may use, or *. Repeatable.", metavar="NAME")
    ] = None,
    results: Annotated[Path | None, _file("results", "Show this database of the arena at /results.")] = None,
    quiet: Annotated[bool, _flag("quiet", "Log no line for each call.")] = False,
) -> None:
    """Serve the web page, and bots over gRPC and as JSON over HTTP."""
    from damask_server.server import serve as run

    host, token = host.strip("[] "), _read_token(token_file)
    if not host:
        raise ValueError("--host: it is empty; 0.0.0.0 is every address of this machine")
    if lan and no_http:
        raise ValueError("--lan shares the web page, which --no-http leaves out")
    if results and no_http:
        raise ValueError("--results is shown over HTTP, which --no-http leaves out")
    if lan:
        host, token = "0.0.0.0" if host == DEFAULT.host else host, token or secrets.token_urlsafe(16)
    if not (is_loopback(host) or token or allow_anonymous):
        raise ValueError(
            f"--host {host} lets other machines use this one's cores: set a token with {TOKEN_VARIABLE} or "
            "--token-file, or pass --allow-anonymous"
        )
    run(
        Settings(
            host=host,
            port=port,
            http_port=None if no_http else http_port,
            cores=cores or usable_cores(),
            queue=queue,
            max_seconds=_seconds("--max-seconds", max_seconds, 0.001),
            tree_mib=tree_mib,
            drain_seconds=_seconds("--drain-seconds", drain_seconds, 0),
            offers=_read_offers(offer or []),
            token=token,
            tls_cert=tls_cert or _credential("tls-cert"),
            tls_key=tls_key or _credential("tls-key"),
            allowed_origins=[_read_origin(origin) for origin in allow_origin or ()],
            allowed_hosts=[_read_host(name) for name in allow_host or ()],
            lan=lan,
            results=results,
            log_calls=not quiet,
        )
    )


def _seconds(flag: str, value: float, least: float) -> float:
    if not least <= value <= 86_400:
        raise ValueError(f"{flag}: got {value}, but it must be {least} to 86,400")
    return value


def _credential(name: str) -> Path | None:
    """A file that systemd has handed to the service, as deploy/damask-ai.service asks it to."""
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    return file if folder and (file := Path(folder, f"damask-ai.{name}")).exists() else None


def _read_token(file: Path | None) -> str | None:
    """There is no flag for the token itself, since any user of a machine can read a command line."""
    from damask_ai.games.gamefile import decode

    if file is None and TOKEN_VARIABLE not in os.environ:
        file = _credential("token")
    token = decode(file.read_bytes()) if file else os.environ.get(TOKEN_VARIABLE)
    if token is not None and not re.fullmatch("[!-~]+", token.strip()):
        raise ValueError(f"{file or TOKEN_VARIABLE}: a token must be one word of printable ASCII")
    return token and token.strip()


def _read_offers(offers: list[str]) -> dict[str, str]:
    specs: dict[str, str] = {}
    for offer in offers:
        name, _, spec = map(str.strip, offer.partition("="))
        if not spec or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
            raise ValueError(f"--offer: {quote(offer)} is not of the form NAME=SPEC, as quick=ismcts:time=0.1 is")
        if name.lower() in specs:
            raise ValueError(f"--offer: {quote(name)} is given twice")
        specs[name.lower()] = spec
    return specs


def _read_origin(text: str) -> str:
    """As a browser would send it."""
    origin = text.strip().lower().removesuffix("/")
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/*, ]+", origin):
        raise ValueError(f"--allow-origin: {quote(text)} is not a scheme and a host, as https://example.org is")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _read_host(text: str) -> str:
    match = re.fullmatch(r"(\*|[a-z0-9._-]+)(?::[0-9]+)?|\[?([0-9a-f:]+)\]?", text.strip().lower())
    if not match:
        raise ValueError(f"--allow-host: {quote(text)} is not a host's name, as bots.example.org is")
    return match[1] or match[2]
