"""What the operator chooses. docs/serving.md lists the flags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from damask_ai.limits import CORES, TREE_MIB


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 50051
    http_port: int | None = 8080
    cores: int = CORES
    queue: int = 256
    max_seconds: float = 60
    tree_mib: int = TREE_MIB
    drain_seconds: float = 2
    offers: Mapping[str, str] = field(default_factory=dict)
    """Bot specs by the name that callers know them by."""
    token: str | None = field(default=None, repr=False)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    allowed_origins: Sequence[str] = ()
    allowed_hosts: Sequence[str] = ()
    lan: bool = False
    """Whether to print a link for a phone, which holds the token."""
    results: Path | None = None
    """The arena's database to show at /results."""
    log_calls: bool = True
