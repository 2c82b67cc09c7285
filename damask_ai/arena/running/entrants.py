"""Who plays: a built-in bot, a server, or a Python class."""

import functools
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Final, Literal

from damask_ai.bots.catalogue import BOT_TYPES, YIELDING, parse_spec
from damask_ai.bots.remote_spec import REMOTE, parse_remote, split_token, unknown_bot
from damask_ai.bots.spec import split_spec
from damask_ai.errors import BotSpecError, quote

ENTRY_POINTS: Final = "damask_ai.bots"

Origin = Literal["built-in", "remote", "python"]

_CLASS = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")


@dataclass(frozen=True)
class Entrant:
    name: str
    spec: str
    """Tidied, and without a token, so that it may be stored and shown."""
    origin: Origin
    fingerprint: str | None = None
    """Of the files that the spec names, such as weights."""
    token: str | None = field(default=None, repr=False)
    folder: str = "."
    """Where a Python entrant's module is looked for first."""

    @property
    def is_outside(self) -> bool:
        return self.origin != "built-in"

    @property
    def sees_all(self) -> bool:
        return not self.is_outside and BOT_TYPES[split_spec(self.spec)[0]].sees_all

    def to_json(self) -> dict[str, str | None]:
        return {"name": self.name, "spec": self.spec, "origin": self.origin, "fingerprint": self.fingerprint}


def read_entrant(text: str, name: str | None = None, folder: Path = Path()) -> Entrant:
    """Checks the spec, but does not yet start or call an outside entrant."""
    text = text.strip()
    head = text.partition(":")[0].strip().lower()
    if head in BOT_TYPES and not _is_class(text):
        spec = parse_spec(text)
        texts = [str(spec.given.get(key.name, "")) for key in spec.bot_type.keys if key.takes_any_text]
        files = [Path(each) for each in texts if Path(each).is_file()]
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16] if files else None
        return Entrant(name or str(spec), str(spec), "built-in", digest)
    if head == REMOTE:
        remote = parse_remote(text)
        return Entrant(name or str(remote), str(remote), "remote", token=remote.token)
    if _is_class(text):
        return Entrant(name or text, text, "python", folder=str(folder.resolve()))
    raise unknown_bot(head, *installed_bots(), "module:Class")


def _is_class(text: str) -> bool:
    head = text.partition(":")[0].lower()
    # A setting has an equals sign, so a class is never mistaken for a built-in bot with keys.
    is_ours = head in (*BOT_TYPES, REMOTE) and head not in YIELDING
    return not is_ours and (bool(_CLASS.fullmatch(text)) or text in installed_bots())


@functools.cache
def installed_bots() -> dict[str, str]:
    """The `module:Class` of each bot that an installed package offers."""
    return {point.name: f"{point.module}:{point.attr}" for point in entry_points(group=ENTRY_POINTS)}


def with_keys(spec: str, keys: Mapping[str, object]) -> str:
    """`spec` with these keys added or replaced."""
    if not keys:
        return spec
    if _is_class(spec.strip()):
        raise BotSpecError(f"a Python class takes no keys, and got {', '.join(map(quote, keys))}")
    spec, token = split_token(spec)
    name, settings = split_spec(spec)
    if token is not None:
        settings["token"] = token
    return f"{name}:{','.join(f'{key}={value}' for key, value in {**settings, **keys}.items())}"
