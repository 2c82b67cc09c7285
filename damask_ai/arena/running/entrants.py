"""Who plays: a built-in bot, a server, a program or a Python class."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from damask_ai.bots.catalogue import BOT_TYPES, parse_spec
from damask_ai.bots.process_spec import ClassSpec, installed_bots, parse_class, parse_process
from damask_ai.bots.remote_spec import REMOTE, bot_name, parse_remote, split_token, unknown_bot
from damask_ai.bots.spec import join_spec, split_spec

Origin = Literal["built-in", "remote", "python", "program"]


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
    """Where a Python entrant's module, or a file in a program's command, is looked for first."""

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
    if process := parse_process(text):
        origin: Origin = "python" if isinstance(process, ClassSpec) else "program"
        return Entrant(name or str(process), str(process), origin, folder=str(folder.resolve()))
    if head in BOT_TYPES:
        spec = parse_spec(text)
        texts = [str(spec.given.get(key.name, "")) for key in spec.bot_type.keys if key.takes_any_text]
        files = [Path(each) for each in texts if Path(each).is_file()]
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16] if files else None
        return Entrant(name or str(spec), str(spec), "built-in", digest)
    if head == REMOTE:
        remote = parse_remote(text)
        return Entrant(name or str(remote), str(remote), "remote", token=remote.token)
    raise unknown_bot(head, *installed_bots(), "module:Class")


def with_keys(spec: str, keys: Mapping[str, object]) -> str:
    """`spec` with these keys added or replaced."""
    if not keys:
        return spec
    if found := parse_class(spec):
        return join_spec(found.name, {**found.keys, **keys})
    spec, token = split_token(spec) if bot_name(spec) == REMOTE else (spec, None)
    name, settings = split_spec(spec)
    if token is not None:
        settings["token"] = token
    return join_spec(name, {**settings, **keys})
